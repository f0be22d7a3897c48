// Node has no video decoders, so frames come from the user's own ffmpeg.
import { spawn } from 'node:child_process';
import { mkdtemp, open, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import which from 'which';
import type { Platform } from '../media/platform.ts';
import { DiskFile, type FileAddress } from './disk-file.ts';
import { onDisk } from './names.ts';

const PATIENCE_MS = 10_000;
/** Whatever the file turns out to be, ffmpeg opens no other and no address for it. */
const ONLY_THIS_FILE = '-protocol_whitelist file,subfile -format_whitelist mov,matroska,avi,mpegts';

export const ffmpeg = which.sync('ffmpeg', { nothrow: true });

/** A member of an archive that had to be unpacked is written out, since ffmpeg must seek. */
async function withAddress<Value>(
  file: Blob,
  use: (address: Pick<FileAddress, 'path' | 'start'>) => Promise<Value>,
): Promise<Value> {
  if (file instanceof DiskFile) return use(file.address);
  const folder = await mkdtemp(join(tmpdir(), 'huetrail-'));
  try {
    await writeFile(join(folder, 'video'), file.stream());
    return await use({ path: join(folder, 'video'), start: 0 });
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** Gives the options that name the file, and the descriptor that ffmpeg must have as its standard input. */
export const withInput = <Value>(
  file: Blob,
  use: (input: string[], descriptor: number) => Promise<Value>,
): Promise<Value> =>
  withAddress(file, async ({ path, start }) => {
    // An argument can't hold a name that is not UTF-8, so the file is passed open.
    const opened = await open(onDisk(path));
    const name = process.platform === 'win32' ? path : '/dev/stdin';
    const address = `subfile,,start,${start},end,${start + file.size},,:file:${name}`;
    return use([...ONLY_THIS_FILE.split(' '), '-i', address], opened.fd).finally(() => opened.close());
  });

export const frameByFfmpeg: NonNullable<Platform['videoFrame']> = (file, time, { width, height }) =>
  withInput(file, async (input, descriptor) => {
    const options = [
      ...'-v quiet -nostdin -threads 1 -noautorotate'.split(' '),
      ...(time > 0 ? ['-ss', time.toFixed(6)] : []),
      ...input,
      ...`-map 0:V:0 -frames:v 1 -vf scale=${width}:${height}:flags=area:out_range=tv`.split(' '),
      ...'-pix_fmt yuv444p -f rawvideo -'.split(' '),
    ];
    const child = spawn(ffmpeg as string, options, {
      stdio: [descriptor, 'pipe', 'ignore'],
      timeout: PATIENCE_MS,
      killSignal: 'SIGKILL',
    });
    // One that can't start gives no bytes.
    child.on('error', () => {});
    const bytes = await buffer(child.stdout as NodeJS.ReadableStream);
    return bytes.length === 3 * width * height ? new Uint8Array(bytes) : undefined;
  });

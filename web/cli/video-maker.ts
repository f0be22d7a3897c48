// Videos for a site. What can't be copied is encoded by the user's own ffmpeg.
import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Refusal } from '../media/refusal.ts';
import { type Encoding, type VideoMaker, videoMaker } from '../media/video/public-video.ts';
import type { Cache } from './cache.ts';
import { DiskFile } from './disk-file.ts';
import { ffmpeg, withInput } from './ffmpeg.ts';

const HDR_TO_SRGB =
  'zscale=t=linear:npl=203,format=gbrpf32le,zscale=p=bt709,tonemap=mobius,zscale=t=bt709:m=bt709:r=tv';

function optionsFor({ pictures, soundBitrate, isHdr }: Encoding): string[] {
  const filters = pictures && [
    'yadif=deint=interlaced',
    `scale=${pictures.width}:${pictures.height}:out_range=tv`,
    'setsar=1',
    ...(isHdr ? [HDR_TO_SRGB] : []),
  ];
  return [
    '-map 0:V:0 -map 0:a:0? -map_metadata -1 -map_chapters -1',
    pictures
      ? `-vf ${filters?.join()} -c:v libx264 -preset veryfast -pix_fmt yuv420p -crf 22 -maxrate ${pictures.bitrate} -bufsize ${2 * pictures.bitrate}`
      : '-c:v copy',
    `-c:a aac -ac 2 -ar 48000 -b:a ${soundBitrate} -f mp4`,
  ].flatMap((part) => part.split(' '));
}

async function encode(file: Blob, encoding: Encoding, signal: AbortSignal): Promise<Blob> {
  const folder = await mkdtemp(join(tmpdir(), 'huetrail-'));
  try {
    const out = join(folder, 'video.mp4');
    const [status] = await withInput(file, (input, descriptor) => {
      const options = ['-v', 'quiet', '-nostdin', ...input, ...optionsFor(encoding), out];
      return once(
        spawn(ffmpeg as string, options, { stdio: [descriptor, 'ignore', 'ignore'], signal }),
        'close',
      );
    });
    if (status !== 0) throw new Refusal('ffmpeg could not convert it');
    return new Blob([await readFile(out)]);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** It makes each video to plan it, so that one which fails only stays out. What it has made waits in the cache. */
export function folderVideoMaker(cache: Cache, signal: AbortSignal): VideoMaker {
  const maker = videoMaker({
    codecFor: async () => (ffmpeg ? 'avc' : undefined),
    encode: (file, encoding) => encode(file, encoding, signal),
    lack: 'there is no ffmpeg on the PATH to convert it',
  });
  const make: VideoMaker['make'] = async (file, plan) => {
    // Samples can't tell that a video has changed, and a member that was unpacked has no time of its own.
    const content = file instanceof DiskFile ? JSON.stringify(file.address) : await digestOf(file);
    return cache.remember(`video ${content} ${JSON.stringify(plan.encoding)}`, () => maker.make(file, plan));
  };
  return {
    make,
    async plan(file, filmed) {
      const plan = await maker.plan(file, filmed);
      return { ...plan, bytes: (await make(file, plan)).length };
    },
  };
}

async function digestOf(file: Blob): Promise<string> {
  const hash = createHash('sha256');
  for await (const part of file.stream()) hash.update(part);
  return hash.digest('hex');
}

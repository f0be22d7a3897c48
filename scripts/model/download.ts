// Fetches one of the publisher's files, carrying on from where an earlier attempt stopped.
import { createHash } from 'node:crypto';
import { createReadStream, createWriteStream, mkdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import type { ReadableStream } from 'node:stream/web';
import { messageOf } from '../../web/base/errors.ts';
import { showProgress } from '../../web/cli/progress.ts';
import type { PublishedFile } from './publisher.ts';

const PARTIAL_CONTENT = 206;

const sizeAt = (path: string): number => statSync(path, { throwIfNoEntry: false })?.size ?? 0;

export async function isIntact(path: string, { size, sha256 }: PublishedFile): Promise<boolean> {
  if (sizeAt(path) !== size) return false;
  const hash = createHash('sha256');
  await pipeline(createReadStream(path, { highWaterMark: 1 << 20 }), hash);
  return hash.digest('hex') === sha256;
}

async function fetchRest(address: string, file: PublishedFile, partial: string): Promise<void> {
  const held = sizeAt(partial);
  const response = await fetch(address, { headers: held > 0 ? { Range: `bytes=${held}-` } : {} });
  if (!response.ok || !response.body) throw new Error(`the answer was ${response.status}`);
  // A server may ignore the range and send it all.
  let done = response.status === PARTIAL_CONTENT ? held : 0;
  const destination = createWriteStream(partial, { flags: done > 0 ? 'a' : 'w' });
  await pipeline(
    Readable.fromWeb(response.body as ReadableStream),
    async function* (pieces) {
      for await (const piece of pieces) {
        done += piece.length;
        if (done > file.size) throw new Error('the answer was too long');
        showProgress(`Fetching ${file.name}, MB`, Math.round(done / 1e6), Math.round(file.size / 1e6));
        yield piece;
      }
    },
    destination,
  );
}

/** Tries again for as long as each attempt gets further. */
export async function download(base: string, file: PublishedFile, path: string): Promise<void> {
  if (await isIntact(path, file)) return;
  mkdirSync(dirname(path), { recursive: true });
  const partial = `${path}.part`;
  const address = new URL(file.name, base);
  for (let held = sizeAt(partial); held < file.size; held = sizeAt(partial)) {
    const cause = await fetchRest(address.href, file, partial).then(
      () => 'the answer was cut short',
      (error) => messageOf(error.cause ?? error),
    );
    if (sizeAt(partial) <= held)
      throw new Error(`${file.name} could not be fetched from ${address.host}: ${cause}.`);
  }
  if (!(await isIntact(partial, file))) {
    rmSync(partial);
    throw new Error(`${file.name} from ${address.host} does not have the expected checksum.`);
  }
  renameSync(partial, path);
}

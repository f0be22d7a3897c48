// FOLDER imported on every core, with a word on each file that was skipped.
import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { counted } from '../base/wording.ts';
import { Catalogue } from '../catalogue/catalogue.ts';
import { JOBS_PER_WORKER } from '../jobs/pool.ts';
import { namedAsVideo } from '../media/names.ts';
import { keptOutOf } from '../store/import/kept-out-wording.ts';
import type { Run } from '../store/import/run.ts';
import type { FoundFile } from '../store/import/tree.ts';
import { photosAndVideos, unreadVideos } from '../store/import/video-wording.ts';
import { Cache } from './cache.ts';
import { type DiskFile, versionFrom } from './disk-file.ts';
import { ffmpeg } from './ffmpeg.ts';
import { type ImportedFolder, importFolder, pathIn } from './import-folder.ts';
import { build, wasmBytes } from './installed.ts';
import { onDisk } from './names.ts';
import { realPathOf } from './paths.ts';
import { printable, say, showProgress } from './progress.ts';
import { readers, sendable } from './readers.ts';

// On a machine with much memory, V8 lets garbage grow to three times the library before it collects.
setFlagsFromString('--heap-growing-percent=30');

/** Changes whenever the file may have, or the archive that it is in. */
async function versionOf({ node, location }: FoundFile, folder: string): Promise<string | undefined> {
  if (node) return ((await node.file()) as DiskFile).address.version;
  const [archive = ''] = /^.*?\.zip(?=\/)/i.exec(pathIn(location)) ?? [];
  const stats = await stat(onDisk(join(folder, archive))).catch(() => undefined);
  return stats?.isFile() ? versionFrom(stats) : undefined;
}

/** A file that has not changed since the last run is not opened. */
const cachedReader = (folder: string, cache: Cache): Run['reader'] => ({
  async read(found, options, signal) {
    const read = async () => {
      const file = sendable(await found.open(signal));
      return readers.run((jobs) => jobs.read(file, options), signal);
    };
    const version = await versionOf(found, folder);
    // A video gives more once ffmpeg is installed.
    const key = [found.location.path, version, options, namedAsVideo(found.location.path) && ffmpeg];
    return version ? cache.remember(JSON.stringify(key), read) : read();
  },
  sniff: (head, signal) => readers.run((jobs) => jobs.sniff(head), signal),
});

/** Rejects if it holds no photo. `output` is the real path of what the command writes. */
export async function readFolder(
  folder: string,
  signal: AbortSignal,
  output?: string,
): Promise<ImportedFolder> {
  const cache = new Cache(`readings ${realPathOf(folder)}`, build().checksum);
  const imported = await importFolder(folder, {
    catalogue: await Catalogue.create({ wasmBinary: wasmBytes('catalogue') }),
    reader: cachedReader(folder, cache),
    concurrency: readers.size * (JOBS_PER_WORKER + 1),
    signal,
    output,
    onProgress: (done, total) => showProgress('Reading files', done, total),
  });
  const { catalogue, counts, isComplete } = imported;
  for (const { path, cause } of counts.skipped) say(printable(`Skipped ${pathIn({ path })}: ${cause}`));
  if (imported.keptOutBehindLinks.size > 0) {
    const [first] = [...imported.keptOutBehindLinks].sort();
    const files = counted(imported.keptOutBehindLinks.size, 'file');
    say(printable(`Left out ${files} behind links into a bin or the like, such as ${first}.`));
  }
  if (catalogue.size === 0)
    throw new Error(
      `${folder} holds no photo that can be read. Nothing was changed. ${keptOutOf(counts)}`.trim(),
    );
  if (isComplete) await cache.sweep();
  const found = `Found ${photosAndVideos(catalogue.size, counts.addedVideos)}, and read ${counted(cache.misses, 'new or changed file')}.`;
  const videos = counts.videos > 0 && unreadVideos(counts.videos);
  const frameless =
    counts.frameless > 0 &&
    `No picture of ${counted(counts.frameless, 'video')}${ffmpeg ? '' : ', since ffmpeg is not on the PATH'}. The app tries again.`;
  say([found, keptOutOf(counts), videos, frameless].filter(Boolean).join(' '));
  return imported;
}

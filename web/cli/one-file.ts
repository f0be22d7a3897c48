// `--kind file --out album.html`. The file is ours only while it is just as we wrote it, which its last line tells.
import { lstatSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { ONE_FILE_LIMIT_BYTES } from '../site/one-file.ts';
import { checksumOf } from '../site/record.ts';
import type { SiteFile } from '../site/site.ts';
import { onDisk } from './names.ts';
import { type Changes, type Destination, refuseToReplace } from './site-folder.ts';
import { inTurn } from './turn.ts';

const LAST_LINE = /^<!-- huetrail publish: ([\da-f]{8})((?: [\da-f]{8})*) -->\n$/;

/** The ids of the photos in the album that is there. Anything else there is not ours to replace. */
function photosAt(path: string): string[] {
  const stats = lstatSync(onDisk(path), { throwIfNoEntry: false });
  if (!stats || (stats.isFile() && stats.size === 0)) return [];
  if (!stats.isFile() || stats.size > 2 * ONE_FILE_LIMIT_BYTES) refuseToReplace(path);
  const bytes = readFileSync(onDisk(path));
  const end = Math.max(0, bytes.lastIndexOf('<!--'));
  const [, sum, photos = ''] = LAST_LINE.exec(bytes.toString('latin1', end)) ?? [];
  if (sum !== checksumOf(bytes.subarray(0, end))) refuseToReplace(path);
  return photos.split(' ').slice(1);
}

export function withOneFile<Result>(
  path: string,
  work: (site: Destination) => Promise<Result>,
): Promise<Result> {
  return inTurn(dirname(path), basename(path), (scratch) => {
    async function replaceWith(files: AsyncIterable<SiteFile>, photos: string[]): Promise<Changes> {
      const unfinished = onDisk(join(scratch, 'album'));
      for await (const { content } of files) {
        const lastLine = `<!-- huetrail publish: ${[checksumOf(content), ...photos].join(' ')} -->\n`;
        writeFileSync(unfinished, Buffer.concat([Buffer.from(content), Buffer.from(lastLine)]), {
          flush: true,
        });
      }
      // Hours may have passed.
      photosAt(path);
      renameSync(unfinished, onDisk(path));
      return { written: 1, removed: 0, changedByOthers: [] };
    }
    return work({ photos: photosAt(path), replaceWith });
  });
}

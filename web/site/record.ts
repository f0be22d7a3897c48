// The file that marks a folder or a ZIP as a site. An import passes such a one over, and the command may update it.
import crc32 from 'crc-32';
import type { SiteFile } from './site.ts';

/** Lists the site's own files and photos. It tells nothing of the originals. */
export const RECORD = '.huetrail-site';
const HEAD = '# The files that "huetrail publish" wrote, and so may replace or remove.\n';

export function checksumOf(content: Uint8Array | string): string {
  const sum = typeof content === 'string' ? crc32.str(content) : crc32.buf(content);
  return (sum >>> 0).toString(16).padStart(8, '0');
}

export const linesOf = (sums: Map<string, string>): string =>
  Array.from(sums, ([path, sum]) => `${sum} ${path}\n`).join('');

/** `sums` has each path's CRC-32, and `photos` the ids that the photos have in the site. */
export const recordOf = (sums: Map<string, string>, photos: string[]): string =>
  HEAD + linesOf(sums) + photos.map((id) => `photo ${id}\n`).join('');

export async function* withRecord(
  files: AsyncIterable<SiteFile>,
  photos: string[],
): AsyncGenerator<SiteFile> {
  const sums = new Map<string, string>();
  for await (const file of files) {
    sums.set(file.path, checksumOf(file.content));
    yield file;
  }
  yield { path: RECORD, content: recordOf(sums, photos) };
}

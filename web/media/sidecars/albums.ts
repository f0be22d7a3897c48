// The albums of an export: Takeout has a folder for each, and Apple a list.
import { fileNameOf, folderOf } from '../../catalogue/photo.ts';
import { liesInAppleExport } from '../names.ts';
import type { SidecarFacts } from './sidecar-facts.ts';
import { folderInExport } from './sidecar-index.ts';
import { rowKeyOf } from './sidecars-for.ts';

/** Takeout may spread an album's folder over several archives, with its title in one of them. */
const folderKeyOf = (path: string): string => folderInExport(path) ?? `/${folderOf(path)}`;

/** Gives the titles of a file's albums. `found` are the facts of all albums, by the paths of their sidecars. */
export function albumsAmong(found: [path: string, facts: SidecarFacts][]): (path: string) => string[] {
  const byFolder = new Map<string, string>();
  const byRow = new Map<string, string[]>();
  for (const [path, { title = '', rows }] of found) {
    if (!rows) byFolder.set(folderKeyOf(path), title);
    for (const key of Object.keys(rows ?? {})) byRow.set(key, [...(byRow.get(key) ?? []), title]);
  }
  return (path) => {
    const ofFolder = byFolder.size > 0 ? byFolder.get(folderKeyOf(path)) : undefined;
    const listed =
      byRow.size > 0 && liesInAppleExport(path) ? byRow.get(rowKeyOf(fileNameOf(path))) : undefined;
    return [...(ofFolder ? [ofFolder] : []), ...(listed ?? [])];
  };
}

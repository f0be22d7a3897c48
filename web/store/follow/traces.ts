// What the list of a folder's other files tells of removed photos.
import { SidecarIndex } from '../../media/sidecars.ts';
import type { Draft } from '../draft.ts';
import { pathsOf } from '../photo-index.ts';
import type { View } from '../view.ts';
import { FOLDER_REMOVALS, OTHERS, type Other } from './tables.ts';

type Row = [root: string, files: [path: string, Other][]];

const pathsOfKind = (rows: Row[], wanted: Other['kind']): string[] =>
  rows.flatMap(([root, files]) => files.flatMap(([path, { kind }]) => (kind === wanted ? root + path : [])));

/** Without the sidecars that serve only these files. That of a private photo stays, to keep it out. */
function withoutSidecarsOf(view: View, rows: Row[], paths: string[]): Row[] {
  const index = new SidecarIndex(paths.length > 0 ? pathsOfKind(rows, 'sidecar') : []);
  const sidecarsOf = (files: string[]) => files.flatMap((path) => index.sidecarsOf(path));
  const spare = new Set(sidecarsOf(paths));
  if (spare.size === 0) return rows;
  for (const path of sidecarsOf(view.all().flatMap(pathsOf))) spare.delete(path);
  return rows.map(([root, files]) => [
    root,
    files.filter(([path, { facts }]) => facts?.hidden || !spare.has(root + path)),
  ]);
}

/** The rows of `OTHERS` that a backup may hold. */
export function othersOfLivePhotos(view: View): Row[] {
  const rows = [...view.table(OTHERS).entries()];
  const removed = [...view.removedPhotos().flatMap(pathsOf), ...pathsOfKind(rows, 'removed')];
  return withoutSidecarsOf(view, rows, removed).map(([root, files]) => [
    root,
    files.filter(([, { kind }]) => kind !== 'removed'),
  ]);
}

/** Keeps of each removed folder only what can still be brought back. */
export function pruneFolderRemovals(draft: Draft): void {
  const table = draft.table(FOLDER_REMOVALS);
  const isStored = (id: string) => draft.isStored(id);
  for (const [folder, removal] of table.entries()) {
    const [ids, copies] = [removal.ids.filter(isStored), removal.copies.filter(([id]) => isStored(id))];
    if (ids.every((id) => draft.isLive(id))) table.delete(folder);
    else if (ids.length + copies.length < removal.ids.length + removal.copies.length)
      table.set(folder, { folder, ids, copies, others: [] });
  }
}

export function forgetErasedSidecars(draft: Draft): void {
  const table = draft.table(OTHERS);
  for (const [root, files] of withoutSidecarsOf(draft, table.entries(), [...draft.erasedPaths]))
    if (files.length !== table.get(root)?.length) table.set(root, files);
}

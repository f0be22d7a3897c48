import { counted } from '../../base/wording.ts';
import type { PhotoId } from '../../catalogue/photo.ts';
import { service, size } from '../../library/connection.ts';
import { isReachable, permittedHandle } from '../../library/originals.ts';
import { removeUndoably } from '../../library/undo.ts';
import type { Folder } from '../../store/folders.ts';
import { fingerprintOf } from '../../store/locations.ts';
import type { Importer } from './importer.ts';

/** A larger loss may be a drive that is not mounted inside the folder, so the user decides. */
const MAX_SHARE_REMOVED_UNASKED = 0.5;

export interface Finding {
  text: string;
  unreachable?: boolean;
  /** Present where missing photos were kept for the user to decide. */
  removeMissing?(): Promise<unknown>;
}

/** Adds the new and changed files under a folder's handles, and drops the places that are gone. */
export async function rescan({ path, roots }: Folder, importer: Importer): Promise<Finding> {
  const sizeBefore = size.value ?? 0;
  const handles = [];
  for (const root of roots) {
    const handle = await permittedHandle(root, true);
    if (handle && (await isReachable(handle))) handles.push({ root, handle });
  }
  if (handles.length === 0) {
    return {
      text: `“${path}” can’t be read. It may be unplugged, moved or empty. Nothing was removed.`,
      unreachable: true,
    };
  }

  const gone = [];
  const successors = new Map<PhotoId, PhotoId>();
  const [known, remaining] = [new Set(), new Set()];
  for (const { root, handle } of handles) {
    // What another tab adds while the folder is being listed must not count as gone.
    const before = await service.filesUnder(root);
    const { found, complete } = await importer.importHandle(handle, root);
    if (!complete) return { text: `Not all of “${path}” was read, so nothing was removed.` };
    const present = new Set(found.map(fingerprintOf));
    const paths = new Set(found.map((location) => location.path));
    const after = (await service.filesUnder(root)).filter(({ location }) =>
      present.has(fingerprintOf(location)),
    );
    const idAt = new Map(after.map(({ id, location }) => [location.path, id]));
    for (const { id } of after) remaining.add(id);
    for (const file of before) {
      known.add(file.id);
      if (present.has(fingerprintOf(file.location))) continue;
      const successor = idAt.get(file.location.path);
      if (successor && successor !== file.id) successors.set(file.id, successor);
      // A file that is there but was skipped may be locked, or not fetched from a cloud just now.
      if (!successor && paths.has(file.location.path)) remaining.add(file.id);
      else gone.push(file);
    }
  }
  if (successors.size > 0) await service.passOn(successors);

  const added = counted(Math.max(0, (size.value ?? 0) - sizeBefore), 'new photo');
  const missing = known.difference(remaining).size;
  const removeMissing = removeUndoably.bind(null, { files: gone });
  if (missing > 1 && missing > known.size * MAX_SHARE_REMOVED_UNASKED) {
    return {
      text: `“${path}” has ${added}. ${counted(missing)} are missing from it and were kept.`,
      removeMissing,
    };
  }
  if (gone.length > 0) await removeMissing();
  return { text: `“${path}” is up to date, with ${added}.` };
}

// What a restore would change.
import { counted } from '../../base/wording.ts';
import type { Store } from '../store.ts';
import { effectsOf } from '../work/effects.ts';
import { pastOf } from '../work/going-back.ts';
import { workIn } from '../work/history.ts';
import { REMOVED, removals } from '../work/kinds/removals.ts';
import type { Work } from '../work/pieces.ts';
import type { PhotoRecord } from './format.ts';
import { matchPhotos } from './matching.ts';
import { planRestoring } from './merge-work.ts';
import { openBackup } from './read.ts';

export interface Preview {
  /** The library has no photos and no work, so there is nothing to ask. */
  isEmpty: boolean;
  isWorkOnly: boolean;
  /** Whether a merge changes any own work. */
  bringsWork?: boolean;
  /** Sentences. */
  merging: string[];
  /** The same for making own work as it is in the file. Absent where that comes to the same. */
  goingBack?: string[];
}

export async function previewRestore(file: Blob, store: Store): Promise<Preview> {
  const backup = await openBackup(file, store.mirror.catalogue);
  const { isWorkOnly = false, madeBy } = backup.head;
  const isEmpty = await store.read(
    (view) => view.size === 0 && [...workIn(view).values()].every((rows) => rows.size === 0),
  );
  if (isEmpty) return { isEmpty, isWorkOnly, merging: [] };
  const parts: PhotoRecord[][] = [];
  for (let part = 0; part < backup.manifest.parts; part++) parts.push(await backup.photos(part));
  return store.read((view) => {
    const photos = parts.flat();
    const known = matchPhotos(view, photos);
    const merge = planRestoring(view, backup, new Map(photos.map(({ id }) => [id, known.get(id)?.id ?? id])));
    const effects = (work: Work) => {
      const coming = photos.filter((photo) => {
        const { id = photo.id, photo: stored, removed } = known.get(photo.id) ?? {};
        const isRemoved = work.get(removals.name)?.get(id)?.get(REMOVED)?.[1];
        return !isRemoved && removed !== 'private' && (!stored || removed === 'gone');
      });
      const adding = coming.length > 0 ? [`Adds ${counted(coming.length)} to the library`] : [];
      return [...adding, ...effectsOf(view, merge.renamedMine, work)];
    };
    const merging = effects(merge.result);
    // The command's backup holds no work to go back to.
    const goingBack = madeBy ? merging : effects(pastOf(view, merge));
    const bringsWork = effectsOf(view, merge.renamedMine, merge.result).length > 0;
    return {
      isEmpty,
      isWorkOnly,
      bringsWork,
      merging,
      ...(goingBack.join() !== merging.join() && { goingBack }),
    };
  });
}

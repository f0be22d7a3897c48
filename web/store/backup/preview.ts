// What a restore would change.
import { counted } from '../../base/wording.ts';
import { FACES } from '../../catalogue/people.ts';
import { isPeopleOn, PEOPLE_STATE } from '../people/state.ts';
import type { Store } from '../store.ts';
import { effectsOf } from '../work/effects.ts';
import { pastOf } from '../work/going-back.ts';
import { workIn } from '../work/history.ts';
import { REMOVED, removals } from '../work/kinds/removals.ts';
import type { Work } from '../work/pieces.ts';
import type { Manifest, PhotoRecord } from './format.ts';
import { matchPhotos } from './matching.ts';
import { planRestoring } from './merge-work.ts';
import { openBackup } from './read.ts';

export interface Preview {
  /** The library has no photos and no work, so there is nothing to ask. */
  isEmpty: boolean;
  isWorkOnly: boolean;
  /** Whether a merge changes any own work. */
  bringsWork?: boolean;
  /** What comes of its faces where People is off. They are left out if the user has turned it off. */
  faces?: 'left out' | 'turn People on';
  /** Sentences. */
  merging: string[];
  /** The same for making own work as it is in the file. Absent where that comes to the same. */
  goingBack?: string[];
}

function fateOfFaces({ derived }: Manifest, { mirror }: Store): Preview['faces'] {
  if (!derived.includes(FACES.name) || isPeopleOn(mirror)) return undefined;
  return mirror.table(PEOPLE_STATE).rows.has('choice') ? 'left out' : 'turn People on';
}

export async function previewRestore(file: Blob, store: Store): Promise<Preview> {
  const backup = await openBackup(file, store.mirror.catalogue);
  const { isWorkOnly = false, madeBy } = backup.head;
  const isEmpty = await store.read(
    (view) => view.size === 0 && [...workIn(view).values()].every((rows) => rows.size === 0),
  );
  const faces = fateOfFaces(backup.manifest, store);
  if (isEmpty) return { isEmpty, isWorkOnly, faces, merging: [] };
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
      const turning =
        faces === 'turn People on' ? ['Turns on People, which looks for faces in all your photos'] : [];
      return [...adding, ...effectsOf(view, merge.renamedMine, work), ...turning];
    };
    const merging = effects(merge.result);
    // The command's backup holds no work to go back to.
    const goingBack = madeBy ? merging : effects(pastOf(view, merge));
    const bringsWork = effectsOf(view, merge.renamedMine, merge.result).length > 0;
    return {
      isEmpty,
      isWorkOnly,
      bringsWork,
      faces,
      merging,
      ...(goingBack.join() !== merging.join() && { goingBack }),
    };
  });
}

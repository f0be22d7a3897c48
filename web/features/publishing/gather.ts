// What the library holds of a site's photos at this moment.
import type { PhotoId } from '../../catalogue/photo.ts';
import { emptyQuery, type Query } from '../../catalogue/query.ts';
import { SUBJECT_LABELS, VECTORS } from '../../catalogue/subjects.ts';
import { library } from '../../library/library.ts';
import { type Chosen, choose, type SubjectRecords } from '../../site/site.ts';
import type { Workshop } from '../../site/workshop.ts';
import type { Settings } from './saved-site.ts';

/** All that decides a site. */
export interface Order {
  ids: PhotoId[];
  settings: Settings;
  /** The photos are in an order of their owner's. */
  isArranged: boolean;
  cover?: PhotoId;
  /** What the user is looking at, which decides the name of a photo that has several. */
  query: Query;
}

async function subjectsOf(ids: PhotoId[]): Promise<Map<PhotoId, SubjectRecords>> {
  const [vectors, labels, takenOff] = await Promise.all([
    library.derived(VECTORS.name, ids),
    library.derived(SUBJECT_LABELS.name, ids),
    library.takenOff(ids),
  ]);
  const subjects = new Map<PhotoId, SubjectRecords>();
  for (const [at, id] of ids.entries()) {
    const [vector, labelled] = [vectors[at], labels[at]];
    if (vector?.length && labelled)
      subjects.set(id, { vector, labels: labelled, takenOff: takenOff.get(id) ?? [] });
  }
  return subjects;
}

/** Rejects if one of the photos was removed or left out after the user reviewed them. */
export async function checkStillThere(ids: PhotoId[]): Promise<void> {
  const there = new Set(await library.browsing.ids(emptyQuery, 'all'));
  if (!ids.every((id) => there.has(id)))
    throw new Error('Some of its photos were removed or left out meanwhile.');
}

export async function gather(
  { core }: Workshop,
  { ids, settings, isArranged, cover, query }: Order,
): Promise<Chosen> {
  const [{ descriptions }, photos, subjects] = await Promise.all([
    library.filed(ids),
    library.browsing.photos(ids, query),
    settings.withSubjects && settings.kind !== 'file' ? subjectsOf(ids) : undefined,
  ]);
  await checkStillThere(ids);
  const keySettings = library.keySettings.peek();
  if (!keySettings) throw new Error('The library is not open.');
  return choose(core, { photos, descriptions }, keySettings, {
    order: isArranged ? 'given' : 'time',
    cover,
    subjects,
  });
}

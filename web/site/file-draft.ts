import type { Catalogue } from '../catalogue/catalogue.ts';
import { SUBJECT_LABELS } from '../catalogue/subjects.ts';
import { shortVectorsOf } from '../catalogue/vectors.ts';
import type { Index } from './gallery-format.ts';
import type { Draft } from './site.ts';

/** Keys, subjects and short vectors from the published photos alone. `catalogue` is empty before and after. */
export function fileDraft(
  { photos, descriptions, keySettings, subjects }: Draft,
  catalogue: Catalogue,
): Index {
  const filed = { photos, descriptions, keys: catalogue.chooseKeys(descriptions, keySettings) };
  const read = photos.flatMap(({ id }, at) => (subjects[at] ? { id, ...subjects[at] } : []));
  if (read.length === 0)
    return { ...filed, subjects: photos.map(() => null), shortVectors: new Uint8Array() };
  catalogue.add(filed);
  SUBJECT_LABELS.absorb?.(
    catalogue,
    read.map(({ id }) => id),
    read.map(({ labels }) => labels),
  );
  catalogue.setTakenOff(new Map(read.map(({ id, takenOff }) => [id, takenOff])));
  const labelsOf = (id: string) =>
    catalogue
      .labelsOf(id, 'subject')
      .map(({ label, membership }) => ({ label, membership: Number(membership.toFixed(2)) }));
  const index = {
    ...filed,
    subjects: photos.map(({ id }, at) => (subjects[at] ? labelsOf(id) : null)),
    shortVectors: shortVectorsOf(
      catalogue,
      subjects.map((records) => records?.vector),
    ),
  };
  catalogue.setTakenOff(new Map());
  catalogue.clear();
  return index;
}

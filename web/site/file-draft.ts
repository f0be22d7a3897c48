import type { Catalogue } from '../catalogue/catalogue.ts';
import { editRecordOf } from '../catalogue/subjects.ts';
import type { Index } from './gallery-format.ts';
import type { Draft } from './site.ts';
import { setSubjects, shortVectorsOf } from './subject-filing.ts';

/** Keys, subjects and short vectors from the published photos alone. `catalogue` is empty before and after. */
export function fileDraft(
  { photos, descriptions, keySettings, subjects }: Draft,
  catalogue: Catalogue,
): Index {
  const filed = { photos, descriptions, keys: catalogue.chooseKeys(descriptions, keySettings) };
  if (!subjects.some(Boolean))
    return { ...filed, subjects: photos.map(() => null), shortVectors: new Uint8Array() };
  catalogue.add(filed);
  setSubjects(
    catalogue,
    subjects.map((records) => records?.labels),
    subjects.map((records) => records && editRecordOf(records.edits)),
  );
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
  catalogue.clear();
  return index;
}

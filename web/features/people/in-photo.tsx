// Who is in the photo in the viewer, and the dialog that puts a name on photos.
import { Plus, X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { isUnnamed } from '../../catalogue/people.ts';
import type { PhotoId } from '../../catalogue/photo.ts';
import { emptyQuery } from '../../catalogue/query.ts';
import { service } from '../../library/connection.ts';
import { library } from '../../library/library.ts';
import type { FaceRef } from '../../store/people/census.ts';
import { reportFailure } from '../../ui/notice.tsx';
import { useAnswer } from '../../ui/use-answer.ts';
import { MoveLink } from '../../walk/move-link.tsx';
import { Face } from './face.tsx';
import { NameDialog } from './name-dialog.tsx';
import { forPerson } from './queries.ts';
import { say } from './saying.ts';

export const AddPersonDialog = ({ ids, onClose }: { ids: PhotoId[]; onClose(): void }): JSX.Element => (
  <NameDialog title="Add a person" onName={(name) => say({ kind: 'put', ids, name })} onClose={onClose} />
);

export function PeopleInPhoto({ id }: { id: PhotoId }): JSX.Element {
  const found = useAnswer(
    async () => ({ id, people: await service.peopleIn(id) }),
    [id, library.revision.value],
  );
  const [naming, setNaming] = useState<FaceRef | 'photo'>();
  const onClose = () => setNaming(undefined);
  const refuse = (person: string, face?: FaceRef) =>
    say({ kind: 'not', person, ids: [id], faces: face && [face] }).catch(reportFailure);
  return (
    <div class="row people-in-photo">
      {(found?.id === id ? found.people : []).map(({ name, face }) =>
        name ? (
          <span key={face?.place ?? name} class="pill">
            <MoveLink query={forPerson(emptyQuery, name)} view={isUnnamed(name) ? 'people' : 'find'}>
              <Face face={face} name={name} />
              <bdi>{name}</bdi>
            </MoveLink>
            <button
              type="button"
              aria-label={`Not ${name}`}
              title="Not this person"
              onClick={() => refuse(name, face)}
            >
              <X />
            </button>
          </span>
        ) : (
          <button key={face?.place} type="button" class="pill" onClick={() => setNaming(face)}>
            <Face face={face} /> Add a name
          </button>
        ),
      )}
      <button type="button" class="pill" onClick={() => setNaming('photo')}>
        <Plus /> Add a person
      </button>
      {naming === 'photo' && <AddPersonDialog ids={[id]} onClose={onClose} />}
      {typeof naming === 'object' && (
        <NameDialog
          title="Add a name"
          face={naming}
          onName={(name) => say({ kind: 'face', face: naming, name })}
          onClose={onClose}
        />
      )}
    </div>
  );
}

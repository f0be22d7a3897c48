import type { JSX } from 'preact';
import { formatNumber } from '../../base/wording.ts';
import type { PhotoId } from '../../catalogue/photo.ts';
import { service } from '../../library/connection.ts';
import { useAnswer } from '../../ui/use-answer.ts';

interface UntickPersonProps {
  going: PhotoId[];
  onUntick(ids: PhotoId[]): void;
}

/** For somebody who would rather not be published. It shows only where the photos have people. */
export function UntickPerson({ going, onUntick }: UntickPersonProps): JSX.Element | null {
  const people = useAnswer(() => service.photosByPerson(going), [going]);
  if (!people?.size) return null;
  const onChange = ({ currentTarget }: { currentTarget: HTMLSelectElement }) => {
    onUntick(people.get(currentTarget.value) ?? []);
    currentTarget.value = '';
  };
  return (
    <select class="field" aria-label="Untick a person" value="" onChange={onChange}>
      <option value="">Untick a person…</option>
      {[...people]
        .sort(([, a], [, b]) => b.length - a.length)
        .map(([name, ids]) => (
          <option key={name} value={name}>
            {name} ({formatNumber(ids.length)})
          </option>
        ))}
    </select>
  );
}

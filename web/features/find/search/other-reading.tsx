// The next best reading of what was last typed, on offer while that search's page is shown.
import { signal } from '@preact/signals';
import type { JSX } from 'preact';
import { formatNumber } from '../../../base/wording.ts';
import { fieldsOf } from '../../../catalogue/address.ts';
import type { Entered } from '../../../catalogue/search/search.ts';
import { type Shown, useWalk } from '../../../walk/walk.ts';

export const lastEntered = signal<Entered | undefined>(undefined);

export function OtherReading({ shown }: { shown: Shown }): JSX.Element | null {
  const walk = useWalk();
  const { query, other } = lastEntered.value ?? {};
  if (!query || !other || String(fieldsOf(query)) !== String(fieldsOf(shown.query))) return null;
  return (
    <button type="button" class="pill other-reading" onClick={() => walk.go(other.query)}>
      <span class="quiet">Or</span> <bdi>{other.words}</bdi>
      {other.count !== undefined && <span class="quiet">{formatNumber(other.count)}</span>}
    </button>
  );
}

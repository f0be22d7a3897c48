import type { JSX } from 'preact';
import { isKept, type LibraryState, state } from '../../library/connection.ts';
import './storage-warning.css';

function problemOf(current: LibraryState): string | undefined {
  if (current.kind === 'blocked')
    return 'The library is waiting to be upgraded. Close Huetrail’s other tabs and windows, and it will open.';
  if (current.kind !== 'failed')
    return isKept
      ? undefined
      : 'This browser gives Huetrail no storage, so photos that you add are kept for this visit only.';
  return current.isNewer
    ? 'The library in this browser was made by a newer Huetrail, and is left as it is. Update Huetrail to open it.'
    : `The library could not be opened, and is left as it is. (${current.cause})`;
}

/** Shown only while the library can't be opened or kept. */
export function StorageWarning(): JSX.Element | null {
  const problem = problemOf(state.value);
  if (!problem) return null;
  return (
    <div class="storage-warning row" role="alert">
      <p>{problem}</p>
      {state.value.kind === 'failed' && (
        <button type="button" class="button" onClick={() => location.reload()}>
          Reload
        </button>
      )}
    </div>
  );
}

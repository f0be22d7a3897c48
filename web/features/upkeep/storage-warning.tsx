import type { JSX } from 'preact';
import { storageProblem } from '../../library/connection.ts';

/** One line, shown only while nothing can be kept. */
export function StorageWarning(): JSX.Element | null {
  if (!storageProblem.value) return null;
  return (
    <p class="error" role="alert" style={{ padding: '8px 16px', textAlign: 'center' }}>
      {storageProblem}
    </p>
  );
}

import { X } from 'lucide-preact';
import type { JSX } from 'preact';
import { formatNumber } from '../../base/wording.ts';
import { library } from '../../library/library.ts';
import { notify } from '../../ui/notice.tsx';
import './selection.css';

const { selection } = library;

function clear(): void {
  const before = selection.value;
  const run = () => {
    selection.value = new Set([...before, ...selection.value]);
  };
  selection.value = new Set();
  notify({ text: 'The selection is cleared.', action: { name: 'Undo', run } });
}

export function SelectionBar({ onReview }: { onReview(): void }): JSX.Element | null {
  if (selection.value.size === 0) return null;
  return (
    <div class="selection-bar">
      <button type="button" class="button primary" title="Review and save the selection" onClick={onReview}>
        {formatNumber(selection.value.size)} selected
      </button>
      <button type="button" class="button primary" aria-label="Clear the selection" onClick={clear}>
        <X />
      </button>
    </div>
  );
}

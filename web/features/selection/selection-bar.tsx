import { Ellipsis, X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { formatNumber } from '../../base/wording.ts';
import { library } from '../../library/library.ts';
import { useKeys } from '../../ui/keys.ts';
import { Menu, MenuItem } from '../../ui/menu.tsx';
import { notifyUndoable } from '../../ui/undo.ts';
import { useWalk } from '../../walk/walk.ts';
import { type Action, selectionActions } from './actions.ts';
import { SelectionDialog } from './selection-dialog.tsx';
import './selection.css';

const { selection } = library;

function clear(): void {
  const before = selection.ids();
  selection.clear();
  notifyUndoable('The selection is cleared.', () => selection.add(before));
}

function Bar({ onReview }: { onReview(): void }): JSX.Element {
  const { main, correcting, inAlbum, saving, remove } = selectionActions(useWalk());
  useKeys([
    { key: 'Escape', does: 'Clear the selection', run: clear },
    { key: 'S', does: 'Review the selection', run: onReview },
    ...[...main, ...correcting, ...inAlbum, ...saving, remove].map(({ key, name, run }) => ({
      key,
      does: `Selection: ${name}`,
      run,
    })),
  ]);
  const item = (each: Action) => (
    <MenuItem key={each.key} Icon={each.Icon} danger={each === remove} onClick={each.run}>
      {each.name}
    </MenuItem>
  );
  return (
    <section class="selection-bar" aria-label="Selection">
      <button
        type="button"
        class="button plain"
        aria-label="Clear the selection"
        title="Clear the selection"
        onClick={clear}
      >
        <X />
      </button>
      <button type="button" class="button primary" title="Review and save the selection" onClick={onReview}>
        {formatNumber(selection.size.value)} selected
      </button>
      {main.map(({ key, name, Icon, run }) => (
        <button key={key} type="button" class="button plain" onClick={run}>
          <Icon />
          <span class="roomy">{name}</span>
        </button>
      ))}
      <Menu name="Selection menu" Icon={Ellipsis}>
        {[...correcting, ...inAlbum].map(item)}
        <hr />
        {saving.map(item)}
        <hr />
        {item(remove)}
      </Menu>
    </section>
  );
}

/** Floats over every view while photos are selected. */
export function SelectionBar(): JSX.Element {
  const [isReviewing, setReviewing] = useState(false);
  return (
    <>
      {selection.size.value > 0 && <Bar onReview={() => setReviewing(true)} />}
      {isReviewing && <SelectionDialog onClose={() => setReviewing(false)} />}
    </>
  );
}

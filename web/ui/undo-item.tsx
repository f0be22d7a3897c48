import { Undo2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { MenuItem } from './menu.tsx';
import { lastAct, undoLast } from './undo.ts';

/** Undo for a menu, which says what it would take back. */
export function UndoItem(): JSX.Element | null {
  if (!lastAct.value) return null;
  return (
    <>
      <MenuItem Icon={Undo2} shortcut="Mod+z" onClick={undoLast}>
        Undo <small class="menu-note quiet" data-note={lastAct.value} />
      </MenuItem>
      <hr />
    </>
  );
}

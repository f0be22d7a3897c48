import type { ComponentChildren, JSX } from 'preact';
import { PicturesContext } from '../ui/grid/pictures.ts';
import { KeysDialog } from '../ui/keys-dialog.tsx';
import { Toasts } from '../ui/toasts.tsx';
import { type Walk, WalkContext } from './walk.ts';

/** The root of the app or of a gallery. It also shows notices, running jobs and the list of keys. */
export function WalkProvider({ walk, children }: { walk: Walk; children: ComponentChildren }): JSX.Element {
  return (
    <WalkContext.Provider value={walk}>
      <PicturesContext.Provider value={walk.pictures}>
        {children}
        <Toasts />
        <KeysDialog />
      </PicturesContext.Provider>
    </WalkContext.Provider>
  );
}

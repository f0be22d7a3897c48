import type { ComponentChildren, JSX } from 'preact';
import { PicturesContext } from '../ui/grid/pictures.ts';
import { Toasts } from '../ui/toasts.tsx';
import { type Walk, WalkContext } from './walk.ts';

/** The root of the app or of a gallery. It also shows notices and running jobs. */
export function WalkProvider({ walk, children }: { walk: Walk; children: ComponentChildren }): JSX.Element {
  return (
    <WalkContext.Provider value={walk}>
      <PicturesContext.Provider value={walk.pictures}>
        {children}
        <Toasts />
      </PicturesContext.Provider>
    </WalkContext.Provider>
  );
}

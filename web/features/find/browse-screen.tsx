import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { PhotoGrid } from '../../ui/grid/photo-grid.tsx';
import { onDemand } from '../../ui/on-demand.tsx';
import { useWalk, type View } from '../../walk/walk.ts';
import { Toolbar } from './steering/toolbar.tsx';
import { Trail } from './steering/trail.tsx';
import { Broader, JustOutside, Narrower } from './strips.tsx';
import './browse.css';

const Viewer = onDemand(async () => (await import('../viewer/viewer.tsx')).Viewer);

function Nothing({ view: { place } }: { view: View }): JSX.Element {
  const { ownership } = useWalk();
  if (place.search.trim()) {
    return (
      <p class="nothing">
        No file has <q>{place.search}</q> in its name.
      </p>
    );
  }
  if (!ownership?.leftOut.value.length) return <p class="nothing" />;
  return (
    <p class="nothing">
      Every photo is in a folder that you left out.
      <button type="button" class="button" onClick={() => ownership.setLeftOut([])}>
        Bring them back
      </button>
    </p>
  );
}

/** The paper's page: parents above, the node's photos in the middle, children below. Needs a `WalkContext`. */
export function BrowseScreen(): JSX.Element {
  const walk = useWalk();
  const view = walk.view.value;
  const photos = useRef<HTMLElement>(null);

  // A move takes away the control that made it. The keyboard carries on from the first photo.
  const shownId = useRef(view?.id);
  useLayoutEffect(() => {
    const isMove = shownId.current !== undefined && shownId.current !== view?.id;
    shownId.current = view?.id;
    const focused = document.activeElement;
    if (isMove && (focused === document.body || photos.current?.contains(focused)))
      photos.current?.querySelector<HTMLElement>('[tabindex="0"]')?.focus({ preventScroll: true });
  }, [view?.id]);

  if (!view) return <main class="browse" />;
  const hasPhotos = view.page.count > 0;
  return (
    <main class={walk.ownership?.selection.value.size ? 'browse selecting' : 'browse'}>
      <div class="steering">
        <Trail view={view} />
        <Toolbar view={view} />
      </div>
      {hasPhotos && (
        <div class="above">
          <Broader view={view} />
          <JustOutside view={view} />
        </div>
      )}
      <section ref={photos} class="photos" aria-label="Photos">
        {hasPhotos ? <PhotoGrid tiles={view.tiles} spot={view.spot} /> : <Nothing view={view} />}
      </section>
      {hasPhotos && <Narrower view={view} />}
      {walk.viewing.value && <Viewer {...walk.viewing.value} />}
    </main>
  );
}

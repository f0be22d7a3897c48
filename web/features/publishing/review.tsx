import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo } from 'preact/hooks';
import type { PhotoId } from '../../catalogue/photo.ts';
import { library } from '../../library/library.ts';
import type { Ticks } from '../../ui/grid/types.ts';
import { useAnswer } from '../../ui/use-answer.ts';
import { WalkPhotos } from '../../walk/photos.tsx';
import { tilesOfListing } from '../../walk/tile-lists.ts';
import { useWalk } from '../../walk/walk.ts';

interface ReviewProps {
  ids: PhotoId[];
  ticked: PhotoId[];
  /** With the file name, it names a tick. */
  verb: string;
  onTick(ids: PhotoId[], isTicked: boolean): void;
}

/** Every photo of the set, each member of a stack too, with a tick that the viewer shows and changes as well. */
export function Review({ ids, ticked, verb, onTick }: ReviewProps): JSX.Element {
  // An open viewer holds on to the ticks that it was given, so they must stay one object.
  const present = useMemo(() => ({ ticked: new Set(ticked), onTick }), [ticked, verb]);
  const latest = useSignal(present);
  useLayoutEffect(() => {
    latest.value = present;
  }, [present]);
  const ticks = useMemo(
    (): Ticks => ({
      verb,
      has: (id) => latest.value.ticked.has(id),
      set: (changed, isTicked) => latest.peek().onTick(changed, isTicked),
      isUnderWay: () => true,
    }),
    [verb],
  );
  // The query decides which of its copies names a photo, here as in the site.
  const query = useWalk().query.peek();
  const tiles = useAnswer(
    async () => tilesOfListing(library.browsing, await library.browsing.listingOf(ids), query),
    [ids],
  );
  return (
    <div class="publish-review" data-verb={verb}>
      {tiles && <WalkPhotos tiles={tiles} ticks={ticks} />}
    </div>
  );
}

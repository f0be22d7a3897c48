import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { PhotoId } from '../../catalogue/photo.ts';
import { library } from '../../library/library.ts';
import { PhotoGrid } from '../../ui/grid/photo-grid.tsx';
import { TileList } from '../../ui/grid/tile-list.ts';
import { useAnswer } from '../../ui/use-answer.ts';
import { unticked } from './choices.ts';

const { browsing } = library;

const ticks = {
  verb: 'Include',
  has: (id: PhotoId) => !unticked.value.has(id),
  toggle(id: PhotoId) {
    const next = new Set(unticked.value);
    if (!next.delete(id)) next.add(id);
    unticked.value = next;
  },
};

/** Every photo of the set, each with a tick that can be taken off. */
export function Review({ ids }: { ids: PhotoId[] }): JSX.Element {
  const spot = useMemo(() => ({ top: 0, from: 0, to: 0 }), [ids]);
  const tiles = useAnswer(async () => {
    const listing = await browsing.listingOf(ids);
    const list = new TileList([], { count: listing.indices.length, browsing, listing: async () => listing });
    await list.load(0, 1);
    return list;
  }, [ids]);
  return <div class="review selecting">{tiles && <PhotoGrid {...{ tiles, spot, ticks }} plain />}</div>;
}

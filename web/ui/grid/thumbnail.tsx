import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Tile } from '../../catalogue/page.ts';
import { useWalk } from '../../walk/walk.ts';

interface ThumbnailProps {
  tile: Tile;
  /** For a picture beside words that already name it. */
  decorative?: boolean;
}

/** Fills its parent: with the photo's mean colour at once, then with the picture. */
export function Thumbnail({ tile: { id, name, colour }, decorative }: ThumbnailProps): JSX.Element {
  const { collection } = useWalk();
  const image = useRef<HTMLImageElement>(null);
  useLayoutEffect(() => {
    const show = (address: string) => image.current?.setAttribute('src', address);
    const address = collection.thumbnailUrl(id);
    if (typeof address === 'string') show(address);
    // A photo that was removed meanwhile keeps its colour until the page follows.
    else address.then(show, () => {});
  }, [collection, id]);
  return (
    <img
      key={id}
      ref={image}
      class="thumbnail"
      alt={decorative ? '' : name}
      data-photo={id}
      decoding="async"
      draggable={false}
      style={{ backgroundColor: colour }}
    />
  );
}

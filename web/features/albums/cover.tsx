import { Album, Heart } from 'lucide-preact';
import type { JSX } from 'preact';
import type { PhotoId } from '../../catalogue/photo.ts';
import { FAVOURITES } from '../../catalogue/query.ts';
import { Thumbnail } from '../../ui/grid/thumbnail.tsx';

export function Cover({
  album: { id, cover },
  small,
}: {
  album: { id: string; cover?: PhotoId };
  small?: boolean;
}): JSX.Element {
  const Icon = id === FAVOURITES ? Heart : Album;
  return (
    <span class="album-cover">
      {cover ? <Thumbnail tile={{ id: cover }} decorative small={small} /> : <Icon />}
    </span>
  );
}

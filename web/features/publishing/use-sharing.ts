import { useState } from 'preact/hooks';
import { FAVOURITES } from '../../catalogue/query.ts';
import { library } from '../../library/library.ts';
import { MAX_TITLE_LENGTH } from '../../site/site.ts';
import type { Offer } from './offers.ts';
import type { Settings } from './saved-site.ts';

const albumNameOf = ({ album }: Offer): string =>
  album?.id === FAVOURITES
    ? 'Favourites'
    : (library.albums.value.find(({ id }) => id === album?.id)?.name ?? '');

/**
 * Share leads to the one file, under its album's name, until the user says otherwise. Neither is stored, so
 * a site of the same album stays what it is, and shows no name that the user did not give it.
 */
export function useSharing(
  saved: Settings,
  offer: Offer,
  isSharing: boolean,
): { settings: Settings; noteChange(changed: Partial<Settings>): void } {
  const [chosen, setChosen] = useState<Partial<Settings>>({});
  const kind = isSharing && !('kind' in chosen) ? 'file' : saved.kind;
  const offersName = isSharing && kind === 'file' && !('title' in chosen);
  const title =
    saved.title || (offersName ? albumNameOf(offer).slice(0, MAX_TITLE_LENGTH).toWellFormed() : '');
  return {
    settings: { ...saved, kind, title },
    noteChange: (changed) => setChosen({ ...chosen, ...changed }),
  };
}

import { useRef } from 'preact/hooks';
import type { PhotoId } from '../../catalogue/photo.ts';
import { type Place, topPlace } from '../../catalogue/place.ts';
import { library } from '../../library/library.ts';
import { useAnswer } from '../../ui/use-answer.ts';

export interface Source {
  name: string;
  ids: PhotoId[];
}

const { browsing, selection, albums, revision } = library;

/** The first is what the user most likely came for. */
async function sourcesAt(place: Place, all: PhotoId[]): Promise<Source[]> {
  const here = await browsing.ids(place);
  return [
    { name: 'The selection', ids: [...selection.value] },
    { name: 'The photos on this page', ids: here.length < all.length ? here : [] },
    { name: 'The whole library', ids: all },
    ...albums.value.map(({ name, photos }) => ({ name: `Album: ${name}`, ids: photos })),
  ].filter(({ ids }) => ids.length > 0);
}

/** A set that loses nothing stays the same object, so its plan stands. */
function within(source: Source, allowed: Set<PhotoId>): Source {
  const ids = source.ids.filter((id) => allowed.has(id));
  return ids.length < source.ids.length ? { ...source, ids } : source;
}

/**
 * The sets that can be published. None holds a photo of a left-out folder, and while the dialog is open they
 * can only shrink: a photo that is removed goes, and one that an import adds was never shown here. A set that
 * is left empty stays on offer, or a larger one would take its place unasked.
 */
export function useSources(place: Place): Source[] | undefined {
  const sources = useRef<Source[]>(undefined);
  return useAnswer(async () => {
    const all = await browsing.ids(topPlace);
    const allowed = new Set(all);
    sources.current ??= await sourcesAt(place, all);
    sources.current = sources.current.map((source) => within(source, allowed));
    return sources.current;
  }, [revision.value]);
}

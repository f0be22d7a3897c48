import { Browsing } from '../catalogue/browsing.ts';
import type { Catalogue } from '../catalogue/catalogue.ts';
import { topPlace } from '../catalogue/place.ts';
import { encodeIndex, INDEX_PATH, START_PATH, type Start } from './gallery-format.ts';
import type { Pages } from './pages.ts';
import type { Draft, SiteFile } from './site.ts';

/** A photo's share of the index, as measured on everyday photos. */
const BYTES_PER_PHOTO = 115;

/** `catalogue` is an empty one. */
export function galleryData(draft: Draft, catalogue: Catalogue): Pages {
  const { title, photos, descriptions, keySettings } = draft;
  async function files(): Promise<SiteFile[]> {
    const filed = { photos, descriptions, keys: catalogue.chooseKeys(descriptions, keySettings) };
    catalogue.add(filed);
    const browsing = new Browsing(catalogue);
    const start: Start = {
      title,
      hasNames: draft.withNames,
      hasDates: photos.some(({ taken }) => taken),
      hasPictures: draft.side > 0,
      palette: browsing.palette(),
      page: browsing.page(topPlace),
    };
    return [
      { path: START_PATH, content: JSON.stringify(start) },
      { path: INDEX_PATH, content: await encodeIndex(filed) },
    ];
  }
  return {
    outline: async () => ({ bytes: photos.length * BYTES_PER_PHOTO }),
    next: async () => (catalogue.size === 0 ? files() : []),
  };
}

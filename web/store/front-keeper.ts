import { blockOf } from '../catalogue/blocks.ts';
import type { Browsing } from '../catalogue/browsing.ts';
import { emptyQuery } from '../catalogue/query.ts';
import type { Changes } from './changes.ts';
import type { LibraryService } from './service.ts';
import type { Store } from './store.ts';

/** More than a desktop window shows at the usual size of tile. */
const FIRST_TILES = 120;

export type Summary = Pick<Changes, 'size' | 'keySettings' | 'leftOut' | 'albums' | 'videoCount'>;

interface Sources {
  release: string;
  browsing: Browsing;
  pictures: LibraryService['pictures'];
  /** All that the page has been told. */
  told(): Summary;
}

/** Stores the first page as it is now, unless it is stored. */
export async function keepFront(store: Store, { release, browsing, pictures, told }: Sources): Promise<void> {
  if (store.view.size === 0) return;
  const stored = await store.peek(['head'], (reader) => reader.get('head', 'front'));
  const { revision } = store;
  if (typeof stored === 'object' && stored.release === release && stored.revision === revision) return;
  const { size, keySettings, leftOut, albums, videoCount } = told();
  const summary: Summary = { size, keySettings, leftOut, albums, videoCount };
  const page = browsing.page(emptyQuery);
  const tiles = [...page.photos.slice(0, FIRST_TILES), ...page.narrower.flatMap(({ samples }) => samples)];
  const ids = tiles.map(({ id }) => id);
  await store.keepFront({
    release,
    revision,
    summary,
    page,
    ids,
    pictures: blockOf(await pictures('rendition', ids)),
  });
}

// The first page is stored with its pictures, so that a library of any size is on screen before the core has
// read it. A write that could change it deletes it, and it is made again in the next lull.
import type { Page } from '../catalogue/page.ts';
import type { PhotoId } from '../catalogue/photo.ts';

export interface Front<Summary = unknown> {
  /** Another release's pages may be of another shape. */
  release: string;
  revision: number;
  /** What the page is told on opening, without the long lists. */
  summary: Summary;
  page: Page;
  ids: PhotoId[];
  /** Their renditions, as a block. */
  pictures: Uint8Array<ArrayBuffer>;
}

/** It neither makes nor upgrades a database, and gives nothing on any failure: the worker will tell of that. */
export function readFront<Summary>(
  name: string,
  release: string,
): Promise<Front<Summary> | 'no library' | undefined> {
  return new Promise((resolve) => {
    const opening = indexedDB.open(name);
    opening.onupgradeneeded = () => {
      resolve('no library');
      opening.transaction?.abort();
    };
    opening.onerror = (event) => {
      event.preventDefault();
      resolve(undefined);
    };
    opening.onsuccess = () => {
      const database = opening.result;
      if (database.objectStoreNames.contains('head')) {
        const reading = database.transaction('head').objectStore('head').get('front');
        reading.onsuccess = () => resolve(reading.result?.release === release ? reading.result : undefined);
        reading.onerror = () => resolve(undefined);
      } else resolve(undefined);
      database.close();
    };
  });
}

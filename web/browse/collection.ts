import type { ReadonlySignal, Signal } from '@preact/signals';
import type { Remote } from 'comlink';
import type { Browsing } from '../catalogue/browsing.ts';
import type { Photo, PhotoId } from '../catalogue/photo.ts';

/** What the browsing screens need of the user's library, or of a published gallery. */
export interface Collection {
  browsing: Remote<Browsing>;
  /** Changes whenever a page may have changed. */
  revision: ReadonlySignal<number>;
  /** An address that an `<img>` can load at once, or after a short look-up. */
  thumbnailUrl(id: PhotoId): string | Promise<string>;
  /** The largest picture at hand that this browser can show; undefined if that is the thumbnail. */
  picture(photo: Photo): Promise<Blob | undefined>;
  /** The file itself, while it is at hand. */
  original(photo: Photo): Promise<Blob | undefined>;
  /** Absent where photos can't be selected. */
  selection?: Signal<ReadonlySet<PhotoId>>;
}

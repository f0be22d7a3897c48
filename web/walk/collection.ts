import type { ReadonlySignal, Signal } from '@preact/signals';
import type { Remote } from 'comlink';
import type { Browsing } from '../catalogue/browsing.ts';
import type { Photo, PhotoId } from '../catalogue/photo.ts';
import type { Example } from '../catalogue/place.ts';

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
  /** Hides the controls that need dates, in a gallery that was published without them. */
  isUndated?: boolean;
}

/** What the screens offer only for the user's own library. */
export interface Ownership {
  selection: Signal<ReadonlySet<PhotoId>>;
  /** While it is true, a full page takes in new photos only now and then. */
  importing: ReadonlySignal<boolean>;
  leftOut: ReadonlySignal<string[]>;
  setLeftOut(folders: string[]): Promise<void>;
  remove(ids: PhotoId[]): Promise<void>;
  reconnect(photo: Photo): Promise<void>;
  saveOriginal(photo: Photo): Promise<void>;
  describeExample(file: Blob): Promise<Example>;
}

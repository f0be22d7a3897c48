// Data that is worked out from a photo after it is filed, and can be worked out again.
import type { Catalogue } from './catalogue.ts';

type Bytes = Uint8Array<ArrayBuffer>;

/** What pages need of one segment's records. It is stored, and always in memory. */
export interface Digest {
  /** `given` is the library's projection for vectors, and a block of the user's edits for subjects. */
  make(catalogue: Catalogue, block: Bytes, given: Bytes): Bytes;
  absorb(catalogue: Catalogue, segment: number, digest: Bytes): void;
}

export interface DerivedKind {
  /** Names what made it, version included. Records under a name that is not listed are swept. */
  name: string;
  /** Worth carrying, because it takes long to make. */
  inBackups: boolean;
  /** The label of the only photos that have it. */
  only?: string;
  /** Absent for pictures, which are read a few at a time. An empty record marks a photo on which the maker failed. */
  digest?: Digest;
}

/** A grid of these decodes several times as fast as one of thumbnails. */
export const RENDITION_SIDE = 160;

export const RENDITIONS: DerivedKind = { name: `rendition ${RENDITION_SIDE}`, inBackups: false };

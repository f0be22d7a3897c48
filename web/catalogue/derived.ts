// Data that is worked out from a photo after it is filed, and can be worked out again.
import type { Catalogue } from './catalogue.ts';
import type { PhotoId } from './photo.ts';

export interface DerivedKind {
  /** Names what made it, version included. Records under a name that is not listed are swept. */
  name: string;
  /** Worth carrying, because it takes long to make. */
  inBackups: boolean;
  /** Present where pages depend on it. An empty record marks a photo on which its maker failed. */
  absorb?(catalogue: Catalogue, ids: PhotoId[], records: Uint8Array[]): void;
}

/** A grid of these decodes several times as fast as one of thumbnails. */
export const RENDITION_SIDE = 160;

export const RENDITIONS: DerivedKind = { name: `rendition ${RENDITION_SIDE}`, inBackups: false };

// Gives the ranking the vectors that say what photos show.
import type { Catalogue } from './catalogue.ts';
import type { PhotoId } from './photo.ts';

/**
 * A record is one signed byte a dimension, then the little-endian float that scales them. An empty one
 * leaves its photo unread. The first vector of another model drops all those of the last.
 */
export function setVectors(catalogue: Catalogue, model: string, ids: PhotoId[], records: Uint8Array[]): void {
  for (const [at, id] of ids.entries()) {
    const index = catalogue.indexOf(id);
    if (index !== undefined) catalogue.ranker.setVector(model, index, records[at]);
  }
  catalogue.ranker.settleVectors();
  catalogue.revision++;
}

/**
 * One short vector for each record, end to end; zeros for a photo without one. They depend on these
 * records alone, so a gallery's tell nothing of the photos that were left out of it.
 */
export const shortVectorsOf = (
  catalogue: Catalogue,
  records: (Uint8Array | undefined)[],
): Uint8Array<ArrayBuffer> => catalogue.module.shortVectorsOf(records);

/** Lets picks go by subject with no model. The vectors are of the catalogue's photos, in filing order. */
export function setShortVectors(catalogue: Catalogue, shortVectors: Uint8Array<ArrayBuffer>): void {
  catalogue.ranker.setShortVectors(shortVectors);
  catalogue.revision++;
}

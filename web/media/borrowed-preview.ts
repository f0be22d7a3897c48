import type { Photo } from '../catalogue/photo.ts';

/**
 * Its preview may be the thumbnail inside the file, which an editor may have left as it was before a blur, so
 * it goes out only from its original. Facts before version 3 don't say, so there the name decides.
 */
export const needsOriginal = ({ hasBorrowedPreview, factsVersion = 1, locations }: Photo): boolean =>
  hasBorrowedPreview ?? (factsVersion < 3 && locations.some(({ path }) => /\.(heic|heif|hif)$/i.test(path)));

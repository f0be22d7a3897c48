import type { PhotoId } from '../../catalogue/photo.ts';
import { library } from '../../library/library.ts';

export interface CorrectionProps {
  ids: PhotoId[];
  /** They are the selection, and not the photo in the viewer. */
  isSelection?: boolean;
  onClose(): void;
}

/** A selection that has been corrected is let go, or the next ticks would add to it. Returns the way back. */
export function spend({ ids, isSelection }: CorrectionProps): () => void {
  if (isSelection) library.selection.delete(ids);
  return () => isSelection && library.selection.add(ids);
}

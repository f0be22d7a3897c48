// What the model finds in photos, as the library keeps it.
import type { DerivedKind } from './derived.ts';

/** Vectors are kept under this name, so those of two models never meet. */
export const MODEL_NAME = 'siglip-base-patch16-224@7fd15f06';

const VECTOR_LENGTH = 768;
/** A `SubjectVector` of `core/subjects/vector.hpp`: a signed byte for each component, then their scale. */
export const VECTOR_BYTES = VECTOR_LENGTH + Float32Array.BYTES_PER_ELEMENT;

export function unitVectorOf(record: Uint8Array): Float32Array {
  const view = new DataView(record.buffer, record.byteOffset, VECTOR_BYTES);
  const scale = view.getFloat32(VECTOR_LENGTH, true);
  return Float32Array.from({ length: VECTOR_LENGTH }, (_, at) => view.getInt8(at) * scale);
}

export const VECTORS: DerivedKind = { name: `vector ${MODEL_NAME}`, inBackups: true };

export const SUBJECT_LABELS: DerivedKind = { name: `subjects ${MODEL_NAME}`, inBackups: true };

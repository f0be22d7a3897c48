import { type DerivedKind, RENDITIONS } from './derived.ts';
import { TRAITS } from './likeness.ts';
import { SUBJECT_LABELS, VECTORS } from './subjects.ts';

/** All that a library derives, in the order in which it is read on opening. */
export const derivedKinds: DerivedKind[] = [SUBJECT_LABELS, TRAITS, VECTORS, RENDITIONS];

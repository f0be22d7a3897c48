import type { Catalogue } from '../../catalogue/catalogue.ts';
import type { Photo, PhotoId } from '../../catalogue/photo.ts';
import type { Draft } from '../draft.ts';
import { passOn } from '../own-work.ts';
import { findHeirs, successorsOf } from './heirs.ts';
import { keepersOf } from './keepers.ts';
import { Looks } from './likeness.ts';

/** Their own work goes to the photos that took their place. */
export function removeMissing(draft: Draft, catalogue: Catalogue, ids: PhotoId[]): void {
  const missing = draft.present(ids);
  const forebears = missing.map((id) => ({ photo: draft.photo(id) as Photo, isLeaving: true }));
  const heirs = findHeirs(draft, new Looks(draft, catalogue), forebears, []);
  passOn(draft, new Map([...keepersOf(draft, missing), ...successorsOf(heirs)]));
  draft.remove(missing, 'gone');
}

// What the core makes of thumbnails: palettes, and stacks of near copies and bursts.
import type { Catalogue } from './catalogue.ts';
import type { DerivedKind } from './derived.ts';
import type { PhotoId } from './photo.ts';
import type { StackChoices } from './stack-choices.ts';

export type { StackChoices };

export const noStackChoices: StackChoices = { apart: [], keepers: [], confirmed: [] };

/** `idOf` gives the id here of a photo of theirs. Where they disagree, mine count. */
export function mergeStackChoices(
  mine: StackChoices,
  theirs: StackChoices,
  idOf: (id: PhotoId) => PhotoId | undefined,
): StackChoices {
  const here = (id: PhotoId): PhotoId => idOf(id) ?? id;
  const myKeepers = new Set(mine.keepers);
  const confirmed = theirs.confirmed.map(([spare, keeper]) => [here(spare), here(keeper)] as const);
  return {
    apart: [...new Set([...mine.apart, ...theirs.apart.map(here)])],
    keepers: [...theirs.keepers.map(here).filter((id) => !myKeepers.has(id)), ...mine.keepers],
    keptFiles: [...new Set([...(theirs.keptFiles ?? []), ...(mine.keptFiles ?? [])])],
    confirmed: [...new Map([...confirmed, ...mine.confirmed])],
  };
}

export interface PhotoColour {
  /** As in "#0b3d91". */
  colour: string;
  share: number;
}

export const TRAITS: DerivedKind = {
  name: 'traits 2',
  inBackups: false,
  digest: {
    make: ({ module }, block) => module.qualitiesOf(block),
    absorb: ({ core }, segment, digest) => core.setQualities(segment, digest),
  },
};

/** Whether two descriptions could be of one shot, developed twice. */
export const looksTheSame = (catalogue: Catalogue, a: Uint8Array, b: Uint8Array): boolean =>
  catalogue.module.looksTheSame(a as Uint8Array<ArrayBuffer>, b as Uint8Array<ArrayBuffer>);

/** Up to five colours, the largest share first. The shares sum to 1. */
export const paletteOf = (catalogue: Catalogue, id: PhotoId): PhotoColour[] =>
  Array.from(catalogue.indicesOf([id])).flatMap((index) => catalogue.navigator.mainColours(index));

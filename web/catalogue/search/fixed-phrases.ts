// Words for a photo's shape and the like, which mean the same in every library.

const WIDE = 'orientation:landscape';
const TALL = 'orientation:portrait';

/** They may as well be said of what a photo shows, as in "a tall tree". */
const ADJECTIVES = new Map([
  ['wide', WIDE],
  ['horizontal', WIDE],
  ['tall', TALL],
  ['upright', TALL],
  ['vertical', TALL],
  ['square', 'orientation:square'],
]);

/** On their own they are subjects. */
const BEFORE_FORMAT = new Map([...ADJECTIVES, ['landscape', WIDE], ['portrait', TALL]]);

const PHOTOS = /^(photo|picture|image|shot)s?$/;
const FORMAT = /^(format|orientation|mode)$/;

export interface FixedPhrase {
  label: string;
  length: number;
  /** It is an ordinary word too, and no filter where the text says what the photo shows. */
  isAdjective: boolean;
}

/** The one that these words begin with. */
export function fixedPhraseOf([first = '', second = '']: string[]): FixedPhrase | undefined {
  const sure = FORMAT.test(second) ? BEFORE_FORMAT.get(first) : PHOTOS.test(second) && ADJECTIVES.get(first);
  if (sure) return { label: sure, length: 2, isAdjective: false };
  const label = ADJECTIVES.get(first);
  return label ? { label, length: 1, isAdjective: true } : undefined;
}

// Words for a photo's shape and the like, which mean the same in every library.
import { onThisDay } from '../query.ts';
import { LIVE_LABEL, VIDEO_LABEL } from '../video.ts';

const WIDE = 'orientation:landscape';
const TALL = 'orientation:portrait';
const BLURRED = 'tidy:blurred';

/** They may as well be said of what a photo shows, as in "a tall tree". */
const ADJECTIVES = new Map([
  ['wide', WIDE],
  ['horizontal', WIDE],
  ['tall', TALL],
  ['upright', TALL],
  ['vertical', TALL],
  ['square', 'orientation:square'],
  ['blurred', BLURRED],
  ['blurry', BLURRED],
  ['clips', VIDEO_LABEL],
  ['movies', VIDEO_LABEL],
  ['films', VIDEO_LABEL],
]);

const PHRASES: [RegExp, () => string][] = [
  [/^landscape (format|orientation|mode)$/, () => WIDE],
  [/^portrait (format|orientation|mode)$/, () => TALL],
  [/^out of focus$/, () => BLURRED],
  [/^(too dark|underexposed|dark (photo|picture)s)$/, () => 'tidy:dark'],
  [/^old screenshots?$/, () => 'tidy:old-screenshots'],
  [/^(large|big)(g?e?st)? files?$/, () => 'tidy:largest'],
  [/^(videos|video clips?)$/, () => VIDEO_LABEL],
  [/^(live|motion) (photo|picture)s?$/, () => LIVE_LABEL],
  [/^on this day$/, onThisDay],
];
const LONGEST_PHRASE = 3;

/** Before one of these, an adjective can only be said of the picture. */
const PICTURE = /^((photo|picture|image|shot)s?|format)$/;

/** Before one of these, "video" is what the picture shows. */
const AFTER_VIDEO =
  /^(game|gaming|camera|call|chat|screen|tape|cassette|player|recorder|arcade|shop|store)s?$/;

export interface FixedPhrase {
  label: string;
  length: number;
  /** It is an ordinary word too, and no filter where the text says what the photo shows. */
  isAdjective: boolean;
}

/** The one that these words begin with. */
export function fixedPhraseOf(words: string[]): FixedPhrase | undefined {
  for (let length = Math.min(words.length, LONGEST_PHRASE); length > 0; length--) {
    const text = words.slice(0, length).join(' ');
    const labelOf = PHRASES.find(([pattern]) => pattern.test(text))?.[1];
    if (labelOf) return { label: labelOf(), length, isAdjective: false };
  }
  if (words[0] === 'video' && !AFTER_VIDEO.test(words[1] ?? ''))
    return { label: VIDEO_LABEL, length: 1, isAdjective: false };
  const label = ADJECTIVES.get(words[0] ?? '');
  const isAdjective = !PICTURE.test(words[1] ?? '');
  return label ? { label, length: isAdjective ? 1 : 2, isAdjective } : undefined;
}

// Colours as people type them: "red", "pale blue", "blue at the top", "#0b3d91".
import { paintName } from '../label-names.ts';
import type { Paint } from '../page.ts';
import { isZone, type PaletteColour, type Zone, zones } from '../query.ts';

/** A shade such as "pale blue", or a colour in hex, is taken to fill this much of the picture. */
const TYPED_SHARE = 0.3;

const OTHER_WORDS: Record<string, string> = {
  gray: 'grey',
  violet: 'purple',
  turquoise: 'cyan',
  teal: 'deep cyan',
  navy: 'deep blue',
  center: 'centre',
  middle: 'centre',
};

export interface ColourWord {
  words: string;
  paint: string;
  colour: PaletteColour;
}

export type ColourPhrase = { length: number } & ({ colour: PaletteColour } | { paint: string; zone: Zone });

const usual = (words: string): string =>
  words.replace(/\w+/g, (word) => (Object.hasOwn(OTHER_WORDS, word) ? (OTHER_WORDS[word] as string) : word));

export class ColourWords {
  /** Those of one word first. */
  readonly all: ColourWord[];

  constructor(private readonly paints: Paint[]) {
    this.all = paints
      .map(({ name, rgb }) => {
        const words = name.startsWith('any-') ? name.slice('any-'.length) : paintName(name);
        const hex = `#${rgb.map((level) => level.toString(16).padStart(2, '0')).join('')}`;
        // A share of 0 asks for any shade in any amount.
        return { words, paint: name, colour: { colour: hex, share: words.includes(' ') ? TYPED_SHARE : 0 } };
      })
      .sort((a, b) => a.colour.share - b.colour.share);
  }

  /** What was typed to get this colour, or else its hex. */
  wordsFor({ colour, share }: PaletteColour): string {
    const typed = this.all.find((each) => each.colour.colour === colour && each.colour.share === share);
    return typed?.words ?? (share > 0 ? `${colour} ${Math.round(share * 100)}%` : colour);
  }

  /** The label that stands for it in a filter. An exact colour has none. */
  labelFor(phrase: ColourPhrase | { colour: PaletteColour }): string | undefined {
    if ('zone' in phrase) return `${phrase.zone}:${phrase.paint}`;
    const { colour, share, zone = 'anywhere' } = phrase.colour;
    const named = this.all.find((each) => each.colour.colour === colour && each.colour.share === share);
    return named && `${zone}:${named.paint}`;
  }

  /** "top:any-blue" and "anywhere:vivid-bright-red" each stand for several colour labels. */
  labelsIn(place: string, name: string): string[] {
    const { firstTerm = 0, termCount = 0 } = this.paints.find((paint) => paint.name === name) ?? {};
    const terms = this.paints.slice(firstTerm, firstTerm + termCount);
    return (isZone(place) ? [place] : zones).flatMap((zone) => terms.map((term) => `${zone}:${term.name}`));
  }

  /** The colour that these folded words begin with. */
  phraseOf(words: string[]): ColourPhrase | undefined {
    const hex = /^#([0-9a-f]{3}){1,2}$/.exec(words[0] ?? '')?.[0];
    if (hex)
      return {
        length: 1,
        colour: { colour: hex.length > 4 ? hex : hex.replace(/\w/g, '$&$&'), share: TYPED_SHARE },
      };
    const length = [2, 1].find((count) => count <= words.length && this.named(words.slice(0, count))) ?? 0;
    const named = this.named(words.slice(0, length));
    if (!named) return undefined;
    const [where = '', zone = ''] =
      /^(?:(?:at|on|in) )?(?:the )?(\w+)/.exec(usual(words.slice(length).join(' '))) ?? [];
    return isZone(zone)
      ? { length: length + where.split(' ').length, paint: named.paint, zone }
      : { length, colour: named.colour };
  }

  private named(words: string[]): ColourWord | undefined {
    const typed = usual(words.join(' '));
    const shade = typed.replace(/^light /, 'pale ').replace(/^dark /, 'deep ');
    return this.all.find((each) => each.words === typed || each.words === shade);
  }
}

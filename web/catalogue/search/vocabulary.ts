// All that typed words can stand for in one library.
import type { Catalogue } from '../catalogue.ts';
import { partsOf } from '../query.ts';
import { ColourWords } from './colour-phrases.ts';
import { FileNames } from './file-names.ts';
import { phraseOf } from './folding.ts';
import { Lexicon } from './lexicon.ts';

/** "dogs", "beaches" and "puppies" may each be a plural. */
const singularsOf = (phrase: string): string[] => [
  phrase,
  phrase.replace(/s$/, ''),
  phrase.replace(/es$/, ''),
  phrase.replace(/ies$/, 'y'),
];

export class Vocabulary {
  readonly lexicon: Lexicon;
  readonly fileNames: FileNames;
  readonly colours: ColourWords;

  /** `countAll` gives, by label number, how many photos of the library have it. */
  constructor(catalogue: Catalogue, countAll: () => Uint32Array) {
    this.lexicon = new Lexicon(catalogue, countAll);
    this.fileNames = new FileNames(catalogue);
    this.colours = new ColourWords(catalogue.module.paints());
  }

  get hasSubjects(): boolean {
    return this.lexicon.ofKind('subject').some(this.lexicon.isInUse);
  }

  /** The subjects that the text names: one, or several joined by "or". None if it says anything else. */
  subjectsOf(text: string): string[] {
    const each = phraseOf(text)
      .split(' or ')
      .map((phrase) => this.labelsCalled('subject', phrase));
    return each.every((labels) => labels.length > 0) ? each.flat() : [];
  }

  /** The keywords, folders and so on that hold these words. Their photos go before any guess. */
  namesakesOf(text: string): string[] {
    const phrase = phraseOf(text);
    if (!phrase) return [];
    const keywords = singularsOf(phrase).flatMap((each) => this.lexicon.holding(each).filter(({ kind }) => kind === 'keyword'));
    return [...keywords, ...this.lexicon.named(phrase)].map(({ label }) => label);
  }

  labelsCalled(kind: string, phrase: string): string[] {
    const entries = [...new Set(singularsOf(phrase))].flatMap((each) =>
      this.lexicon.holding(each).filter((entry) => entry.kind === kind && entry.phrase === each),
    );
    return entries.map(({ label }) => label);
  }

  /** "named:christmas" stands for whatever has that name when the page is made. */
  expanded(label: string): string[] {
    const { kind, value } = partsOf(label);
    return kind === 'named' ? this.lexicon.named(phraseOf(value)).map((entry) => entry.label) : [label];
  }
}

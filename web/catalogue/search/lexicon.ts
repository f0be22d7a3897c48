// The library's labels by the words that people know them by.
import type { Catalogue } from '../catalogue.ts';
import { labelName, ownName } from '../label-names.ts';
import { albumLabel, FAVOURITES, partsOf } from '../query.ts';
import { holdsPhrase, phraseOf } from './folding.ts';

export interface Entry {
  label: string;
  kind: string;
  /** The core's number for it, and for the label that it is nested in. */
  number: number;
  outer?: number;
  /** Its own name, folded: "lagos" for "town:Portugal/Faro/Lagos". */
  phrase: string;
  /** The same without any "’s", so that "zoe" finds "Zoë’s birthday". */
  bare?: string;
}

/** The kinds that `named:` stands for. */
const NAMED_KINDS = ['folder', 'album', 'town', 'camera', 'person'];
/** Albums aside, whose names can change. */
const SEARCHED_KINDS = new Set([
  'folder',
  'town',
  'camera',
  'keyword',
  'person',
  'subject',
  'year',
  'month',
  'time',
  'rating',
  'kind',
  'medium',
]);

/** "2019-07 Algarve" is wholly named by "algarve". */
export const isWholeName = ({ phrase }: Entry, typed: string): boolean =>
  phrase === typed || phrase.replace(/\d+ ?/g, '').trim() === typed;

function phrasesOf(name: string): Pick<Entry, 'phrase' | 'bare'> {
  const bare = name.replace(/['’]s\b/gi, '');
  return { phrase: phraseOf(name), bare: bare === name ? undefined : phraseOf(bare) };
}

export class Lexicon {
  /** Whether any photo has a subject. */
  hasSubjects = false;
  private entries: Entry[] = [];
  private byWord = new Map<string, Entry[]>();
  private albums: Entry[] = [];
  private era = -1;
  private sizes: Uint32Array = new Uint32Array();
  private revision = -1;

  /** `countAll` gives, by label number, how many photos of the library have it. */
  constructor(
    private readonly catalogue: Catalogue,
    private readonly countAll: () => Uint32Array,
  ) {}

  /** What a label is called on a chip or a caption. */
  wordsFor(label: string): string {
    const { kind, value } = partsOf(label);
    if (kind !== 'album') return labelName(label);
    return value === FAVOURITES ? 'Favourites' : (this.catalogue.albums.nameOf(value) ?? 'a deleted album');
  }

  /** Every label of a kind, whether or not a photo still has it. */
  ofKind(kind: string): Entry[] {
    this.update();
    return kind === 'album' ? this.albums : this.entries.filter((entry) => entry.kind === kind);
  }

  /** Whether a photo that can be seen has it. */
  isInUse({ number }: Entry): boolean {
    return (this.sizes[number] ?? 0) > 0 && !this.catalogue.core.isLeftOut(number);
  }

  /** The labels in use whose names hold these whole words in a row. */
  holding(phrase: string): Entry[] {
    this.update();
    const [rarest = []] = phrase
      .split(' ')
      .map((word) => this.byWord.get(word) ?? [])
      .sort((a, b) => a.length - b.length);
    return [...rarest, ...this.albums].filter(
      (entry) =>
        (holdsPhrase(entry.phrase, phrase) || holdsPhrase(entry.bare ?? '', phrase)) && this.isInUse(entry),
    );
  }

  /** The same, where the last word may go on. */
  continuing(phrase: string): Entry[] {
    this.update();
    const later = ` ${phrase}`;
    return [...this.entries, ...this.albums].filter(
      (entry) => (entry.phrase.startsWith(phrase) || entry.phrase.includes(later)) && this.isInUse(entry),
    );
  }

  /** The folders, albums, cameras and people that hold these words, and the towns of that name; of nested ones, the outermost. */
  named(phrase: string): Entry[] {
    const found = this.holding(phrase).filter(
      (entry) => NAMED_KINDS.includes(entry.kind) && (entry.kind !== 'town' || entry.phrase === phrase),
    );
    const numbers = new Set(found.map(({ number }) => number));
    return found.filter((entry) => !this.outersOf(entry).some((outer) => numbers.has(outer)));
  }

  /** The labels that it is nested in, the nearest first. */
  outersOf({ outer }: Entry): number[] {
    return outer === undefined ? [] : [outer, ...this.outersOf(this.entries[outer] as Entry)];
  }

  update(): void {
    const { catalogue } = this;
    if (this.revision === catalogue.revision) return;
    if (this.era !== catalogue.core.era())
      [this.era, this.entries, this.byWord] = [catalogue.core.era(), [], new Map()];
    this.albums = catalogue.albums.all().map(({ id }) => {
      const label = albumLabel(id);
      return {
        label,
        kind: 'album',
        number: catalogue.core.labelNamed(label),
        ...phrasesOf(this.wordsFor(label)),
      };
    });
    const first = this.entries.length;
    const outers = catalogue.core.outerLabels(first);
    for (const [at, label] of catalogue.core.labelNames(first).entries()) {
      const { kind } = partsOf(label);
      const number = first + at;
      const { phrase, bare = '' } = phrasesOf(SEARCHED_KINDS.has(kind) ? ownName(label) : '');
      const entry = {
        label,
        kind,
        number,
        outer: outers[at] === number ? undefined : outers[at],
        phrase,
        bare,
      };
      this.entries.push(entry);
      for (const word of new Set(`${phrase} ${bare}`.split(' '))) {
        const holders = this.byWord.get(word);
        if (holders) holders.push(entry);
        else if (word) this.byWord.set(word, [entry]);
      }
    }
    this.sizes = this.countAll();
    this.revision = catalogue.revision;
    this.hasSubjects = this.entries.some((entry) => entry.kind === 'subject' && this.isInUse(entry));
  }
}

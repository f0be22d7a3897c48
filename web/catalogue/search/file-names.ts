import type { Catalogue } from '../catalogue.ts';
import { fileNameOf, type Photo } from '../photo.ts';
import { folded } from './folding.ts';

const REMEMBERED_SEARCHES = 16;

const wordsOf = (text: string): string[] => folded(text).trim().split(/\s+/);

/** Whether a file name holds every word typed. */
export function nameMatches(name: string, text: string): boolean {
  const foldedName = folded(name);
  return wordsOf(text).every((word) => foldedName.includes(word));
}

/** Finds photos by the names of their files, but for those in left-out folders. It gives their indices. */
export class FileNames {
  /** By index: the folded names, each between slashes, which no name holds. */
  private readonly names: string[] = [];
  private readonly namedFrom: (Photo | undefined)[] = [];
  /** What `holding` found lately, and what the other searches kept of it. */
  private readonly held = new Map<string, Uint32Array>();
  private readonly narrowed = new Map<string, Uint32Array>();
  private revision = -1;

  constructor(private readonly catalogue: Catalogue) {}

  /** Those with a name that holds every word, even inside another. */
  holding(text: string): Uint32Array {
    const words = wordsOf(text);
    const key = words.join(' ');
    return this.remembered(this.held, key, () => {
      // While a name is being typed, each search is within the last.
      const wider = [...this.held].findLast(([earlier]) => key.includes(earlier))?.[1];
      const [longest = ''] = words.toSorted((a, b) => b.length - a.length);
      const holdsAll = (name: string): boolean => words.every((word) => name.includes(word));
      return this.where(
        wider,
        (names) => names.includes(longest) && (words.length === 1 || names.split('/').some(holdsAll)),
      );
    });
  }

  /** Those with this very name. */
  named(text: string): Uint32Array {
    const name = `/${folded(text).trim()}/`;
    return this.where(this.namedRoughly(text), (names) => names.includes(name));
  }

  /** The same, with or without its extension. */
  namedRoughly(text: string): Uint32Array {
    const name = `/${folded(text).trim()}`;
    const [whole, stem] = [`${name}/`, `${name}.`];
    return this.remembered(this.narrowed, whole, () =>
      this.where(this.holding(text), (names) => names.includes(whole) || names.includes(stem)),
    );
  }

  /** Those with these whole words in a row: "cat" finds "my_cat2.jpg", and not "vacation.jpg". */
  withPhrase(phrase: string): Uint32Array {
    if (!phrase) return new Uint32Array();
    const runOf = (edge = ''): string => (/\d/.test(edge) ? '\\d' : '[a-z]');
    const words = phrase.replaceAll(' ', '[^a-z\\d/]*');
    const pattern = new RegExp(`(?<!${runOf(phrase[0])})${words}(?!${runOf(phrase.at(-1))})`);
    return this.remembered(this.narrowed, phrase, () =>
      this.where(this.holding(phrase), (names) => pattern.test(names)),
    );
  }

  update(): void {
    const { catalogue } = this;
    if (this.revision === catalogue.filesRevision) return;
    this.revision = catalogue.filesRevision;
    this.held.clear();
    this.narrowed.clear();
    this.names.length = Math.min(this.names.length, catalogue.indexCount);
    for (let index = 0; index < catalogue.indexCount; index++) {
      const photo: Photo | undefined = catalogue.at(index);
      // Which of several copies are left out can change while the photo does not.
      if (index < this.names.length && this.namedFrom[index] === photo && photo?.locations.length === 1)
        continue;
      this.namedFrom[index] = photo;
      let names = photo?.locations.length ? '/' : '';
      for (const { path } of photo ? catalogue.shown(index).locations : []) names += `${fileNameOf(path)}/`;
      this.names[index] = folded(names);
    }
  }

  private remembered(found: Map<string, Uint32Array>, key: string, search: () => Uint32Array): Uint32Array {
    this.update();
    const indices = found.get(key) ?? search();
    if (found.size >= REMEMBERED_SEARCHES) found.clear();
    found.set(key, indices);
    return indices;
  }

  private where(among: Uint32Array | undefined, isWanted: (names: string) => boolean): Uint32Array {
    const kept = new Uint32Array((among ?? this.names).length);
    let count = 0;
    for (let at = 0; at < kept.length; at++) {
      const index = among ? (among[at] as number) : at;
      if (isWanted(this.names[index] as string)) kept[count++] = index;
    }
    return kept.slice(0, count);
  }
}

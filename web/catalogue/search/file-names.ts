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
  private readonly found = new Map<string, Uint32Array>();
  private revision = -1;

  constructor(private readonly catalogue: Catalogue) {}

  /** Those with a name that holds every word, even inside another. */
  holding(text: string): Uint32Array {
    this.update();
    const words = wordsOf(text);
    const key = words.join(' ');
    let found = this.found.get(key);
    if (!found) {
      // While a name is being typed, each search is within the last.
      const wider = [...this.found].findLast(([earlier]) => key.includes(earlier))?.[1];
      const holdsAll = (name: string): boolean => words.every((word) => name.includes(word));
      const matching: number[] = [];
      for (const index of wider ?? this.names.keys()) {
        const names = this.names[index] as string;
        if (holdsAll(names) && (words.length === 1 || names.split('/').some(holdsAll))) matching.push(index);
      }
      found = new Uint32Array(matching);
      if (this.found.size >= REMEMBERED_SEARCHES) this.found.clear();
      this.found.set(key, found);
    }
    return found;
  }

  /** Those with this very name. */
  named(text: string): Uint32Array {
    const name = `/${folded(text).trim()}/`;
    return this.holding(text).filter((index) => this.names[index]?.includes(name));
  }

  /** The same, with or without its extension. */
  namedRoughly(text: string): Uint32Array {
    const name = `/${folded(text).trim()}`;
    const [whole, stem] = [`${name}/`, `${name}.`];
    return this.holding(text).filter((index) => {
      const names = this.names[index] as string;
      return names.includes(whole) || names.includes(stem);
    });
  }

  /** Those with these whole words in a row: "cat" finds "my_cat2.jpg", and not "vacation.jpg". */
  withPhrase(phrase: string): Uint32Array {
    if (!phrase) return new Uint32Array();
    const runOf = (edge = ''): string => (/\d/.test(edge) ? '\\d' : '[a-z]');
    const words = phrase.replaceAll(' ', '[^a-z\\d/]*');
    const pattern = new RegExp(`(?<!${runOf(phrase[0])})${words}(?!${runOf(phrase.at(-1))})`);
    return this.holding(phrase).filter((index) => pattern.test(this.names[index] as string));
  }

  update(): void {
    const { catalogue } = this;
    if (this.revision === catalogue.filesRevision) return;
    this.revision = catalogue.filesRevision;
    this.found.clear();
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
}

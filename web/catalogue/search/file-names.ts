import { Recent } from '../../base/recent.ts';
import type { Catalogue } from '../catalogue.ts';
import { FILLERS } from './fillers.ts';
import { folded } from './folding.ts';

const REMEMBERED_SEARCHES = 16;

const wordsOf = (text: string): string[] => folded(text).trim().split(/\s+/);

/** Whether a file name holds every word typed. */
export function nameMatches(name: string, text: string): boolean {
  const foldedName = folded(name);
  return wordsOf(text).every((word) => foldedName.includes(word));
}

/** The searches of `core/catalogue/names.hpp`, for text as it is typed. One keystroke asks each many times. */
export class FileNames {
  private readonly found = new Recent<string, Uint32Array>(REMEMBERED_SEARCHES);

  constructor(private readonly catalogue: Catalogue) {}

  holding(text: string): Uint32Array {
    return this.remembered('namesHolding', wordsOf(text));
  }

  named(text: string): Uint32Array {
    return this.remembered('namesEqualTo', folded(text).trim(), false);
  }

  /** With or without its extension. */
  namedRoughly(text: string): Uint32Array {
    return this.remembered('namesEqualTo', folded(text).trim(), true);
  }

  /** In a name, or written. */
  withPhrase(phrase: string): Uint32Array {
    const [named, written] = [this.remembered('withPhrase', phrase.split(' ')), this.withWritten(phrase)];
    return named.length === 0 ? written : Uint32Array.from(new Set([...named, ...written]));
  }

  /** Those with every word that matters in their title and caption. */
  withWritten(phrase: string): Uint32Array {
    const words = phrase.split(' ').filter((word) => word && !FILLERS.has(word));
    return this.remembered('withWritten', words);
  }

  private remembered<Search extends 'namesHolding' | 'namesEqualTo' | 'withPhrase' | 'withWritten'>(
    search: Search,
    ...sought: Parameters<Catalogue['core'][Search]>
  ): Uint32Array {
    const { core, revision } = this.catalogue;
    const key = JSON.stringify([revision, search, sought]);
    const indices = this.found.get(key) ?? Reflect.apply(core[search], core, sought);
    this.found.set(key, indices);
    return indices;
  }
}

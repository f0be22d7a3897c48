import { Recent } from '../../base/recent.ts';
import type { Catalogue } from '../catalogue.ts';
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

  /** In a name, a title or a caption. */
  withPhrase(phrase: string): Uint32Array {
    return this.remembered('withPhrase', phrase.split(' '));
  }

  private remembered<Search extends 'namesHolding' | 'namesEqualTo' | 'withPhrase'>(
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

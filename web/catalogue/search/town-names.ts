// The library's towns and countries by their other names: local, English, short, or those of an earlier release.
import type { Catalogue } from '../catalogue.ts';
import { ownName } from '../label-names.ts';
import { fileNameOf, folderOf } from '../photo.ts';
import { partsOf } from '../query.ts';
import { phraseOf } from './folding.ts';
import type { Entry, Lexicon } from './lexicon.ts';

/** The list of `#data/town-names`. It is large, so whoever serves the search loads it once it `isWanted`. */
export const otherNames: { lines?: Record<string, string>; isWanted: boolean } = { isWanted: false };

/** A keyboard without umlauts gives "Zuerich". */
const spelledOut = (name: string): string => phraseOf(name.normalize().replace(/[äöü]/gi, '$&e'));

function phrasesOf({ label, phrase }: Entry): string[] {
  const path = partsOf(label).value;
  const start = `${fileNameOf(path)}|`;
  const { lines = {} } = otherNames;
  const inRegion = Object.hasOwn(lines, folderOf(path)) ? lines[folderOf(path)] : undefined;
  const line = inRegion?.split('\n').find((it) => it.startsWith(start));
  const others = line?.split('|').slice(1) ?? [];
  return [...new Set([spelledOut(ownName(label)), ...others])].filter((other) => other !== phrase);
}

export class TownNames {
  private known = new Map<string, string[]>();
  private knownFrom = otherNames.lines;
  private readonly successors = new Map<string, { labels: string[]; revision: number }>();

  constructor(
    private readonly catalogue: Catalogue,
    private readonly lexicon: Lexicon,
  ) {}

  /** Those in use that have another name which passes the test. */
  having(passes: (phrase: string) => boolean): Entry[] {
    if (this.knownFrom !== otherNames.lines) [this.known, this.knownFrom] = [new Map(), otherNames.lines];
    const towns = this.lexicon.ofKind('town');
    otherNames.isWanted ||= towns.length > 0;
    return towns.filter((entry) => {
      if (!this.known.has(entry.label)) this.known.set(entry.label, phrasesOf(entry));
      return this.known.get(entry.label)?.some(passes) && this.lexicon.isInUse(entry);
    });
  }

  /** A town that no photo has any more stands for where its photos are now. */
  current(label: string): string[] {
    if (this.lexicon.ofKind('town').some((it) => it.label === label && this.lexicon.isInUse(it)))
      return [label];
    const known = this.successors.get(label);
    // Looking at every photo takes time, so it is done again only while none was found.
    const { revision } = this.catalogue;
    if (known && (known.labels.length > 1 || known.revision === revision)) return known.labels;
    const former = `${partsOf(label).value}/`;
    const moved = this.catalogue
      .photosAt(
        this.catalogue.core.mentioning(`"formerTown":${JSON.stringify(partsOf(label).value).slice(0, -1)}`),
      )
      .filter(({ town, formerTown }) => town && `${formerTown}/`.startsWith(former));
    const labels = [label, ...new Set(moved.map(({ town }) => `town:${town}`))];
    this.successors.set(label, { labels, revision });
    return labels;
  }
}

// Photos as a page shows them.
import type { Catalogue } from '../catalogue.ts';
import type { CorePage, Listing, Tile } from '../page.ts';
import { fileNameOf, folderOf, type Location, mediumOf, nameOf, type Photo } from '../photo.ts';
import { partsOf, type Query } from '../query.ts';
import { nameMatches } from '../search/file-names.ts';
import type { Vocabulary } from '../search/vocabulary.ts';

const aspectOf = ({ width, height }: Photo): number => width / height;

/** Shows each photo by the copy that the query looks at: the one of that name, or in that folder. */
export class Tiling {
  private readonly folders: string[];
  private readonly name: string;
  private readonly lookedAt = new Map<string, boolean>();

  constructor(
    private readonly catalogue: Catalogue,
    vocabulary: Vocabulary,
    { filters, name }: Query,
  ) {
    this.name = name;
    this.folders = filters
      .flat()
      .flatMap((label) => vocabulary.expanded(label))
      .map(partsOf)
      .flatMap(({ kind, value }) => (kind === 'folder' ? [value] : []));
  }

  photos(indices: Uint32Array): Photo[] {
    const fit = ({ path, isClip }: Location): number =>
      isClip
        ? -1
        : 2 * Number(nameMatches(fileNameOf(path), this.name)) + Number(this.isLookedAt(folderOf(path)));
    return this.catalogue
      .shownAt(indices)
      .map((photo) =>
        photo.locations.length < 2
          ? photo
          : { ...photo, locations: photo.locations.toSorted((a, b) => fit(b) - fit(a)) },
      );
  }

  /** A photo removed since has no tile. */
  tiles(indices: Uint32Array, stacks?: Uint32Array): (Tile | undefined)[] {
    const live = new Uint32Array(indices).filter((index) => this.catalogue.core.isLive(index));
    const lab = this.catalogue.navigator.meanColours(live);
    const photos = this.photos(live);
    let next = 0;
    return Array.from(indices, (index, at) => {
      if (live[next / 3] !== index) return undefined;
      const photo = photos[next / 3] as Photo;
      const colour = `lab(${lab[next++]} ${lab[next++]} ${lab[next++]})`;
      const tile = { id: photo.id, name: nameOf(photo), aspect: aspectOf(photo), colour };
      const stack = stacks?.[at] ?? 1;
      return {
        ...tile,
        ...(stack > 1 && { stack }),
        ...(photo.video && { seconds: photo.video.seconds }),
        ...(mediumOf(photo) === 'live' && { isLive: true }),
      };
    });
  }

  /** For photos that are known to be there. */
  present(indices: Uint32Array, stacks?: Uint32Array): Tile[] {
    return this.tiles(indices, stacks) as Tile[];
  }

  private isLookedAt(path: string): boolean {
    const known =
      this.lookedAt.get(path) ?? this.folders.some((folder) => this.catalogue.isInFolder(path, folder));
    this.lookedAt.set(path, known);
    return known;
  }
}

export const listingOf = (catalogue: Catalogue, { indices, stacks }: CorePage['tiles']): Listing => ({
  indices,
  stacks,
  aspects: new Float32Array(catalogue.core.aspects(new Uint32Array(indices)).buffer),
});

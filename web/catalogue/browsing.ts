import type { Navigator } from '#wasm/catalogue';
import type { Catalogue } from './catalogue.ts';
import { NameSearch } from './name-search.ts';
import type {
  Details,
  LabelCount,
  LatticeMap,
  Listing,
  Neighbour,
  Page,
  Paint,
  PaintCounts,
  Tile,
} from './page.ts';
import { nameOf, type Photo, type PhotoId } from './photo.ts';
import type { Place, Zone } from './place.ts';

type CorePlace = Parameters<Navigator['page']>[0];
type CoreNeighbours = ReturnType<Navigator['allChildren']>;

const aspectOf = ({ width, height }: Photo): number => width / height;

/** Serves the pages of a catalogue. The core decides them; this turns ids into its indices and back. */
export class Browsing {
  private readonly navigator: Navigator;
  private readonly nameSearch: NameSearch;

  constructor(private readonly catalogue: Catalogue) {
    this.navigator = new catalogue.module.Navigator(catalogue.core);
    this.nameSearch = new NameSearch(catalogue);
  }

  /** The place with the labels that its picks lead to. */
  steer(place: Place): string[] {
    return this.navigator.steer(this.inCoreTerms({ ...place, labels: place.chosen }));
  }

  page(place: Place): Page {
    const page = this.navigator.page(this.inCoreTerms(place));
    const tileOf = (id?: PhotoId) => this.tiles(id ? [id] : [])[0];
    return {
      ...page,
      photos: this.toTiles(page.photos),
      nearby: this.toTiles(page.nearby),
      broader: this.toNeighbours(page.broader),
      narrower: this.toNeighbours(page.narrower),
      picks: place.choices.map(({ picked }) => tileOf(picked)),
      around: tileOf(place.around),
    };
  }

  listing(place: Place): Listing {
    return this.toListing(this.navigator.listing(this.inCoreTerms(place)));
  }

  /** Those of these photos that are still there. */
  listingOf(ids: Iterable<PhotoId>): Listing {
    return this.toListing(this.catalogue.indicesOf(ids));
  }

  /** The node's photos, in the page's order. */
  ids(place: Place): PhotoId[] {
    return Array.from(
      this.navigator.listing(this.inCoreTerms(place)),
      (index) => this.catalogue.at(index).id,
    );
  }

  tiles(ids: PhotoId[]): Tile[] {
    return this.toTiles(this.catalogue.indicesOf(ids));
  }

  /** Part of a listing. A photo removed since has no tile. */
  tilesAt(indices: Uint32Array): (Tile | undefined)[] {
    return Array.from(indices, (index) => this.catalogue.at(index) && this.toTiles(Uint32Array.of(index))[0]);
  }

  photos(ids: Iterable<PhotoId>): Photo[] {
    return Array.from(this.catalogue.indicesOf(ids), (index) => this.catalogue.at(index));
  }

  details(id: PhotoId): Details | undefined {
    const index = this.indexOf(id);
    return index === undefined
      ? undefined
      : { photo: this.catalogue.at(index), labels: this.navigator.key(index) };
  }

  allChildren(place: Place): Neighbour[] {
    return this.toNeighbours(this.navigator.allChildren(this.inCoreTerms(place)));
  }

  map(place: Place): LatticeMap {
    const map = this.navigator.map(this.inCoreTerms(place));
    return { ...map, nodes: this.toNeighbours(map.nodes) };
  }

  /** The dates, cameras and folders of the node's photos. */
  factCounts(place: Place): LabelCount[] {
    return this.navigator.factCounts(this.inCoreTerms(place));
  }

  paintCounts(place: Place, zone: Zone): PaintCounts {
    return this.navigator.paintCounts(this.inCoreTerms(place), zone);
  }

  palette(): Paint[] {
    return this.catalogue.module.palette();
  }

  private indexOf(id?: PhotoId): number | undefined {
    return id === undefined ? undefined : this.catalogue.indicesOf([id])[0];
  }

  private inCoreTerms({ labels, choices, painting, example, order, search, around }: Place): CorePlace {
    return {
      labels,
      painting,
      order,
      example: example?.description,
      around: this.indexOf(around),
      within: search.trim() ? this.nameSearch.find(search) : undefined,
      // The pick of a photo since removed says nothing, least of all "None of these".
      choices: choices
        .filter(({ picked }) => picked === undefined || this.catalogue.get(picked))
        .map(({ picked, shown }) => ({
          picked: this.indexOf(picked),
          shown: this.catalogue.indicesOf(shown),
        })),
    };
  }

  private toListing(indices: Uint32Array): Listing {
    return { indices, aspects: new Float32Array(indices).map((index) => aspectOf(this.catalogue.at(index))) };
  }

  private toTiles(indices: Uint32Array): Tile[] {
    const lab = this.navigator.meanColours(new Uint32Array(indices));
    return Array.from(indices, (index, at) => {
      const photo = this.catalogue.at(index);
      const colour = `lab(${lab[3 * at]} ${lab[3 * at + 1]} ${lab[3 * at + 2]})`;
      return { id: photo.id, name: nameOf(photo), aspect: aspectOf(photo), colour };
    });
  }

  private toNeighbours(neighbours: CoreNeighbours): Neighbour[] {
    return neighbours.map((neighbour) => ({ ...neighbour, samples: this.toTiles(neighbour.samples) }));
  }
}

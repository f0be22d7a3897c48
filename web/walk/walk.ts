import { effect, signal, untracked } from '@preact/signals';
import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { fromExample, type Move, moreLike } from '../catalogue/moves.ts';
import type { Page, Paint } from '../catalogue/page.ts';
import type { PhotoId } from '../catalogue/photo.ts';
import type { Place } from '../catalogue/place.ts';
import { TileList } from '../ui/grid/tile-list.ts';
import { reportFailure } from '../ui/notice.tsx';
import type { Collection, Ownership } from './collection.ts';
import { currentEntry, type Entry, enter } from './history.ts';
import { photosOnScreen } from './on-screen.ts';

/** During an import a page with this many photos holds still for this long, so that it can be used. */
const FULL_PAGE = 100;
const STILL_MS = 4000;
const REMEMBERED_SPOTS = 100;

/** How far a list is scrolled, and the positions in view there. */
export interface Spot {
  top: number;
  from: number;
  to: number;
}

export interface View extends Entry {
  page: Page;
  tiles: TileList;
  spot: Spot;
}

/** The user's way through a collection: the page on screen, and the moves that lead on from it. */
export class Walk {
  readonly view = signal<View | undefined>(undefined);
  readonly palette = signal<Paint[]>([]);
  /** What the viewer shows, while it is open. */
  readonly viewing = signal<{ tiles: TileList; position: number } | undefined>(undefined);
  private entry = currentEntry();
  private readonly spots = new Map<number, Spot>();
  private moves = 0;
  private loads = 0;
  private pendingRefresh?: ReturnType<typeof setTimeout>;

  constructor(
    readonly collection: Collection,
    readonly ownership?: Ownership,
  ) {
    collection.browsing.palette().then((paints) => {
      this.palette.value = paints;
    }, reportFailure);
    addEventListener('popstate', () => {
      this.moves++;
      this.viewing.value = undefined;
      this.show(currentEntry());
    });
    effect(() => {
      collection.revision.value;
      const mayWait = ownership?.importing.value && (this.view.peek()?.page.count ?? 0) >= FULL_PAGE;
      if (mayWait) this.pendingRefresh ??= setTimeout(() => this.show(this.entry), STILL_MS);
      else untracked(() => this.show(this.entry));
    });
  }

  /** The place of the page on screen, which is what the user acts on. */
  get place(): Place {
    return (this.view.value ?? this.entry).place;
  }

  /** With `replace`, Back skips the place that is left, as it should a half-typed search. */
  async go({ place, steer }: Move, replace = false): Promise<void> {
    const move = ++this.moves;
    const labels = steer ? await this.collection.browsing.steer(place) : place.labels;
    if (move !== this.moves) return;
    this.viewing.value = undefined;
    await this.show(enter({ ...place, labels }, replace ? 'replaceState' : 'pushState'));
  }

  /** `shown` are the tiles that it was preferred to. */
  pick(photo: PhotoId, shown = photosOnScreen()): Promise<void> {
    return this.go(moreLike(this.place, photo, shown));
  }

  async findLike(file: Blob): Promise<void> {
    if (this.ownership) await this.go(fromExample(await this.ownership.describeExample(file)));
  }

  private async show(entry: Entry): Promise<void> {
    clearTimeout(this.pendingRefresh);
    this.pendingRefresh = undefined;
    this.entry = entry;
    const load = ++this.loads;
    const { browsing } = this.collection;
    try {
      const page = await browsing.page(entry.place);
      const chosen = entry.place.chosen.filter((label) => page.labels.includes(label));
      const place = { ...entry.place, labels: page.labels, chosen };
      const listing = () => browsing.listing(entry.place);
      const tiles = new TileList(page.photos, { count: page.count, browsing, listing });
      const spot = this.spotOf(entry);
      if (spot.top > 0) await tiles.load(spot.from, spot.to);
      // During an import the next load is often under way already, and waiting for the last would show nothing.
      if (load === this.loads || (entry === this.entry && !this.view.peek()?.page.count))
        this.view.value = { id: entry.id, place, page, tiles, spot };
    } catch (error) {
      reportFailure(error);
    }
  }

  private spotOf({ id }: Entry): Spot {
    const spot = this.spots.get(id) ?? { top: 0, from: 0, to: 0 };
    this.spots.set(id, spot);
    if (this.spots.size > REMEMBERED_SPOTS) this.spots.delete(this.spots.keys().next().value as number);
    return spot;
  }
}

export const WalkContext = createContext<Walk | undefined>(undefined);

export const useWalk = (): Walk => useContext(WalkContext) as Walk;

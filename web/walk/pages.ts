import { Recent } from '../base/recent.ts';
import type { Page } from '../catalogue/page.ts';
import type { Query } from '../catalogue/query.ts';
import type { Pictures } from '../ui/grid/pictures.ts';
import type { Collection } from './collection.ts';

const KEPT_PAGES = 12;
/** Decoded before the grid asks, when no grid says how many it shows. */
const USUAL_SCREEN = 80;

/** The next page may have narrower photos, and a row that is only partly in view. */
const SPARE_SHARE = 0.3;

const serials = new WeakMap<object, number>();
let lastSerial = 0;

/** Equal for equal queries. Vectors and pictures count by identity. */
export const keyOf = (query: Query): string =>
  JSON.stringify(query, (_, value) => {
    if (!ArrayBuffer.isView(value)) return value;
    if (!serials.has(value)) serials.set(value, ++lastSerial);
    return serials.get(value);
  });

/** The latest pages, so that one that was worked out on hover is there at the click. */
export class Pages {
  /** How many tiles the grid has in view. */
  screenful = USUAL_SCREEN;
  private readonly kept = new Recent<string, Promise<Page>>(KEPT_PAGES);
  private preparing?: { next?: Query };

  constructor(
    private readonly collection: Collection,
    private readonly pictures: Pictures,
  ) {}

  of(query: Query): Promise<Page> {
    const key = `${this.collection.revision.peek()} ${keyOf(query)}`;
    let page = this.kept.get(key);
    if (!page) {
      page = this.collection.browsing.page(query);
      page.catch(() => this.kept.delete(key));
      this.kept.set(key, page);
    }
    return page;
  }

  /** Starts decoding the pictures of a page's first screen. */
  decode({ photos, broader, narrower }: Page, spareShare = 0): void {
    const samples = [...broader, ...narrower].flatMap((neighbour) => neighbour.samples);
    const count = Math.ceil(this.screenful * (1 + spareShare));
    for (const { id } of [...photos.slice(0, count), ...samples]) this.pictures.load('rendition', id);
  }

  /** One at a time, and only the latest waits, so that a sweeping pointer never queues work before a click. */
  async prepare(query: Query): Promise<void> {
    if (this.preparing) {
      this.preparing.next = query;
      return;
    }
    const preparing: { next?: Query } = {};
    this.preparing = preparing;
    // A failure is reported if the move is made.
    const page = await this.of(query).catch(() => undefined);
    this.preparing = undefined;
    if (preparing.next) return this.prepare(preparing.next);
    if (page) this.decode(page, SPARE_SHARE);
  }
}

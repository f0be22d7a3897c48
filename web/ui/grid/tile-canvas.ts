import type { Tile } from '../../catalogue/page.ts';
import type { Cell } from './layout.ts';
import { drawCovering, needsThumbnail, type Pictures } from './pictures.ts';

/** More pixels than this cost memory, and a thumbnail has nothing to put in them. */
const DENSEST = 2;
/** The canvas grows in steps, since each change of size empties it. */
const HEIGHT_STEP = 128;
/** Sharpening waits for a lull, so that it never slows a click or a scroll. */
const LULL_MS = 120;
/** Any change costs the browser a copy of the whole canvas, so pictures that come slowly are drawn in batches. */
const DRAW_EVERY_MS = 100;
const UNKNOWN_COLOUR = '#8882';

export interface Painted extends Cell {
  tile?: Tile;
}

/** Whole rows of a list. `layout` is any object that changes whenever the cells move. */
interface Band {
  cells: Painted[];
  top: number;
  width: number;
  layout: object;
}

/**
 * Draws a band of tiles on one canvas: mean colours at once, renditions as they are decoded, and thumbnails
 * after a lull. When the band moves, what was drawn moves with it, and only the new rows are drawn.
 */
export class TileCanvas {
  private readonly context: CanvasRenderingContext2D;
  private band?: Band;
  private drawn = new Map<number, ImageBitmap | string>();
  private density = 1;
  private lull?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly pictures: Pictures,
  ) {
    this.context = canvas.getContext('2d') as CanvasRenderingContext2D;
    // A browser may drop a canvas's pixels, as in a hidden tab.
    canvas.addEventListener('contextrestored', () => {
      this.drawn.clear();
      if (this.band) this.show(this.band, () => {});
    });
  }

  /** `onDrawn` is called once every tile has its picture, and before this returns if all are at hand. */
  show(band: Band, onDrawn: () => void): void {
    clearTimeout(this.lull);
    this.moveTo(band);
    const missing = band.cells.filter((cell) => !this.draw(cell));
    const finish = () => {
      if (band !== this.band) return;
      onDrawn();
      const soft = band.cells.filter(({ width, height }) => needsThumbnail(Math.max(width, height)));
      this.lull = setTimeout(() => this.fetch('thumbnail', soft, band), LULL_MS);
    };
    if (missing.length > 0) this.fetch('rendition', missing, band).then(finish);
    else finish();
  }

  stop(): void {
    clearTimeout(this.lull);
    this.band = undefined;
  }

  private async fetch(kind: 'rendition' | 'thumbnail', cells: Painted[], band: Band): Promise<void> {
    const drawArrived = () => {
      if (band === this.band) for (const cell of cells) this.draw(cell);
    };
    const meanwhile = setInterval(drawArrived, DRAW_EVERY_MS);
    await Promise.all(cells.map(({ tile }) => tile && this.pictures.load(kind, tile.id)));
    clearInterval(meanwhile);
    drawArrived();
  }

  private moveTo(band: Band): void {
    const { canvas, context, band: before } = this;
    const last = band.cells.at(-1);
    const density = Math.min(DENSEST, devicePixelRatio);
    const needed = HEIGHT_STEP * Math.ceil((last ? last.top + last.height - band.top : 1) / HEIGHT_STEP);
    const isSameLayout = before?.layout === band.layout && density === this.density;
    const width = Math.round(band.width * density);
    const least = Math.round(needed * density);
    // A new size costs a new buffer, so one that is a little too high stays.
    const height = isSameLayout || canvas.height < 2 * least ? Math.max(least, canvas.height) : least;
    this.band = band;
    this.density = density;
    const kept = this.drawn;
    this.drawn = new Map();
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
      canvas.style.width = `${width / density}px`;
    } else if (isSameLayout) {
      const shift = this.toPixels(before.top) - this.toPixels(band.top);
      if (shift !== 0) {
        context.globalCompositeOperation = 'copy';
        context.drawImage(canvas, 0, shift);
        context.globalCompositeOperation = 'source-over';
      }
      for (const { position } of band.cells) {
        const content = kept.get(position);
        if (content) this.drawn.set(position, content);
      }
    } else context.clearRect(0, 0, width, height);
  }

  private toPixels(length: number): number {
    return Math.round(length * this.density);
  }

  /** Whether the picture was at hand. */
  private draw({ position, tile, left, top, width, height }: Painted): boolean {
    const before = this.drawn.get(position);
    const bitmap = tile && this.pictures.best(tile.id);
    const content = bitmap ?? tile?.colour ?? UNKNOWN_COLOUR;
    if (content === before) return Boolean(bitmap);
    const [x, y] = [this.toPixels(left), this.toPixels(top)];
    const [across, down] = [this.toPixels(left + width) - x, this.toPixels(top + height) - y];
    const box = [x, y - this.toPixels((this.band as Band).top), across, down] as const;
    if (before) this.context.clearRect(...box);
    if (typeof content === 'string') {
      this.context.fillStyle = content;
      this.context.fillRect(...box);
    } else drawCovering(this.context, content, box);
    this.drawn.set(position, content);
    return Boolean(bitmap);
  }
}

import { signal } from '@preact/signals';
import PhotoSwipe, { type SlideData } from 'photoswipe';
import 'photoswipe/style.css';
import type { Details } from '../../catalogue/page.ts';
import type { TileList } from '../../ui/grid/tile-list.ts';
import { reportFailure } from '../../ui/notice.tsx';
import type { Collection } from '../../walk/collection.ts';

/** A tiny photo is shown at least this large on its longer side. */
const LEAST_SIDE = 720;
/** Slides this near the current one are kept ready. */
const REACH = 2;

export interface Slide extends Details {
  /** The thumbnail's address, then that of the larger picture. */
  src: string;
  picture: 'awaited' | 'shown' | 'missing';
}

/** Zooms and swipes through a list of tiles. Each slide starts as its thumbnail and then sharpens. */
export class Slides {
  readonly current = signal<Slide | undefined>(undefined);
  private readonly swipe: PhotoSwipe;
  private readonly slides = new Map<number, Slide>();
  private readonly fetches = new Map<number, Promise<void>>();
  private readonly sharpened = new WeakSet<Slide>();

  constructor(
    stage: HTMLElement,
    private readonly collection: Collection,
    private readonly tiles: TileList,
    index: number,
  ) {
    this.swipe = new PhotoSwipe({
      appendToEl: stage,
      index,
      getViewportSizeFn: () => ({ x: stage.clientWidth, y: stage.clientHeight }),
      showHideAnimationType: 'none',
      loop: false,
      wheelToZoom: true,
      bgOpacity: 1,
      // The dialog around it does the closing and keeps the focus.
      ...{ close: false, escKey: false, trapFocus: false, returnFocus: false, pinchToClose: false },
      ...{
        closeOnVerticalDrag: false,
        clickToCloseNonZoomable: false,
        bgClickAction: false,
        tapAction: false,
      },
    });
    this.swipe.addFilter('numItems', () => tiles.count);
    this.swipe.addFilter('itemData', (_, position) => this.dataOf(position));
    this.swipe.on('change', () => this.follow().catch(reportFailure));
    this.swipe.init();
    this.swipe.element?.removeAttribute('role');
  }

  /** Asks for the larger picture again, as after a folder was reconnected. */
  async retry(): Promise<void> {
    this.sharpened.delete(this.slides.get(this.swipe.currIndex) as Slide);
    await this.sharpen(this.swipe.currIndex);
  }

  close(): void {
    this.swipe.destroy();
    for (const position of this.slides.keys()) this.forget(position);
  }

  private dataOf(position: number): SlideData {
    const slide = this.slides.get(position);
    if (!slide) return { html: ' ' };
    const { width, height } = slide.photo;
    const scale = Math.max(1, LEAST_SIDE / Math.max(width, height));
    return {
      src: slide.src,
      width: width * scale,
      height: height * scale,
      alt: this.tiles.at(position)?.name,
    };
  }

  private async follow(): Promise<void> {
    const position = this.swipe.currIndex;
    for (const far of this.fetches.keys()) if (Math.abs(far - position) > REACH) this.forget(far);
    const fetches = [position, position + 1, position - 1].map((near) => {
      if (!this.fetches.has(near)) this.fetches.set(near, this.fetch(near));
      return this.fetches.get(near);
    });
    await fetches[0];
    if (position !== this.swipe.currIndex) return;
    this.current.value = this.slides.get(position);
    await this.sharpen(position);
    await fetches[1];
    if (position === this.swipe.currIndex) await this.sharpen(position + 1);
  }

  private async fetch(position: number): Promise<void> {
    if (position < 0 || position >= this.tiles.count) return;
    if (!this.tiles.at(position)) await this.tiles.load(position, position + 1);
    const id = this.tiles.at(position)?.id;
    const details = id && (await this.collection.browsing.details(id));
    if (!details) return;
    const src = await this.collection.thumbnailUrl(id);
    if (!this.fetches.has(position) || this.swipe.isDestroying) return;
    this.slides.set(position, { ...details, src, picture: 'awaited' });
    this.swipe.refreshSlideContent(position);
  }

  private async sharpen(position: number): Promise<void> {
    const slide = this.slides.get(position);
    if (!slide || this.sharpened.has(slide)) return;
    this.sharpened.add(slide);
    const src = await this.decodedPicture(slide);
    if (this.slides.get(position) !== slide) return src ? URL.revokeObjectURL(src) : undefined;
    const sharp: Slide = src ? { ...slide, src, picture: 'shown' } : { ...slide, picture: 'missing' };
    this.sharpened.add(sharp);
    this.slides.set(position, sharp);
    if (position === this.swipe.currIndex) this.current.value = sharp;
    // Changing the picture in place keeps the zoom.
    const content = this.swipe.contentLoader.getContentByIndex(position);
    if (content) content.data.src = sharp.src;
    content?.element?.setAttribute('src', sharp.src);
  }

  /** Undefined where the thumbnail is the best that can be shown. */
  private async decodedPicture({ photo }: Slide): Promise<string | undefined> {
    const image = new Image();
    try {
      const picture = await this.collection.picture(photo);
      if (!picture) return undefined;
      image.src = URL.createObjectURL(picture);
      await image.decode();
      return image.src;
    } catch {
      URL.revokeObjectURL(image.src);
      return undefined;
    }
  }

  private forget(position: number): void {
    const slide = this.slides.get(position);
    if (slide?.picture === 'shown') URL.revokeObjectURL(slide.src);
    this.slides.delete(position);
    this.fetches.delete(position);
  }
}

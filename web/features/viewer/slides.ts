import { signal } from '@preact/signals';
import PhotoSwipe, { type SlideData } from 'photoswipe';
import 'photoswipe/style.css';
import { thumbnailType } from '../../base/bytes.ts';
import type { Tile } from '../../catalogue/page.ts';
import type { Photo } from '../../catalogue/photo.ts';
import { reportFailure } from '../../ui/notice.tsx';
import type { Collection } from '../../walk/collection.ts';

/** A tiny photo is shown at least this large on its longer side. */
const LEAST_SIDE = 720;
/** Slides this near the current one are kept ready. */
const REACH = 2;

export interface Slide {
  index: number;
  tile: Tile;
  photo: Photo;
  /** The thumbnail, then the larger picture. */
  file: Blob;
  src: string;
  picture: 'awaited' | 'shown' | 'missing';
}

export function shownSize({ width, height }: Photo): Pick<Photo, 'width' | 'height'> {
  const scale = Math.max(1, LEAST_SIDE / Math.max(width, height));
  return { width: width * scale, height: height * scale };
}

export interface Reel {
  count: number;
  tileAt(index: number): Promise<Tile | undefined>;
}

/** Zooms and swipes through a reel of tiles. Each slide starts as its thumbnail and then sharpens. */
export class Slides {
  readonly current = signal<Slide | undefined>(undefined);
  readonly swipe: PhotoSwipe;
  private readonly slides = new Map<number, Slide>();
  private readonly fetches = new Map<number, Promise<void>>();
  private readonly sharpened = new WeakSet<Slide>();

  constructor(
    stage: HTMLElement,
    private readonly collection: Collection,
    private readonly reel: Reel,
    index: number,
    onTap: () => void,
  ) {
    this.swipe = new PhotoSwipe({
      appendToEl: stage,
      index,
      getViewportSizeFn: () => ({ x: stage.clientWidth, y: stage.clientHeight }),
      showHideAnimationType: 'none',
      loop: false,
      wheelToZoom: true,
      bgOpacity: 1,
      tapAction: onTap,
      // The dialog around it has the controls, does the closing and keeps the focus.
      ...{ close: false, zoom: false, counter: false, escKey: false, arrowKeys: false, trapFocus: false },
      ...{ returnFocus: false, pinchToClose: false, closeOnVerticalDrag: false, bgClickAction: false },
      clickToCloseNonZoomable: false,
    });
    this.swipe.addFilter('numItems', () => reel.count);
    this.swipe.addFilter('itemData', (_, position) => this.dataOf(position));
    this.swipe.addFilter('isContentZoomable', (is, { index }) => is && !this.slides.get(index)?.photo.video);
    this.swipe.on('change', () => this.follow().catch(reportFailure));
    this.swipe.on('keydown', (event) => event.preventDefault());
    this.swipe.init();
    this.swipe.element?.removeAttribute('role');
  }

  /** Asks for the larger picture again, as after a folder was reconnected. */
  async retry(): Promise<void> {
    this.sharpened.delete(this.slides.get(this.swipe.currIndex) as Slide);
    await this.sharpen(this.swipe.currIndex);
  }

  /** Draws the current slide anew, as after a turn. */
  async redraw(): Promise<void> {
    this.forget(this.swipe.currIndex);
    await this.follow();
  }

  close(): void {
    this.swipe.destroy();
    for (const index of this.fetches.keys()) this.forget(index);
  }

  private dataOf(index: number): SlideData {
    const slide = this.slides.get(index);
    if (!slide) return { html: ' ' };
    return { src: slide.src, ...shownSize(slide.photo), alt: slide.tile.name };
  }

  private async follow(): Promise<void> {
    const index = this.swipe.currIndex;
    for (const far of this.fetches.keys()) if (Math.abs(far - index) > REACH) this.forget(far);
    const fetches = [index, index + 1, index - 1].map((near) => {
      if (!this.fetches.has(near)) this.fetches.set(near, this.fetch(near));
      return this.fetches.get(near);
    });
    // Until the slide is there, no button may act on the one before.
    if (this.current.peek()?.index !== index) this.current.value = this.slides.get(index);
    await fetches[0];
    if (index !== this.swipe.currIndex) return;
    this.current.value = this.slides.get(index);
    await this.sharpen(index);
    await fetches[1];
    if (index === this.swipe.currIndex) await this.sharpen(index + 1);
  }

  private async fetch(index: number): Promise<void> {
    const tile = index >= 0 && index < this.reel.count && (await this.reel.tileAt(index));
    if (!tile) return;
    const { browsing, pictures } = this.collection;
    const [[photo], [bytes]] = await Promise.all([
      browsing.photos([tile.id]),
      pictures('thumbnail', [tile.id]),
    ]);
    if (!photo || !bytes || !this.fetches.has(index) || this.slides.has(index)) return;
    const file = new Blob([bytes as BlobPart], { type: thumbnailType(bytes) });
    this.slides.set(index, { index, tile, photo, file, src: URL.createObjectURL(file), picture: 'awaited' });
    this.swipe.refreshSlideContent(index);
  }

  private async sharpen(index: number): Promise<void> {
    const slide = this.slides.get(index);
    if (!slide || this.sharpened.has(slide)) return;
    this.sharpened.add(slide);
    const larger = await this.decodedPicture(slide);
    if (this.slides.get(index) !== slide) return larger && URL.revokeObjectURL(larger.src);
    const sharp: Slide = { ...slide, ...larger, picture: larger ? 'shown' : 'missing' };
    this.sharpened.add(sharp);
    this.slides.set(index, sharp);
    if (index === this.swipe.currIndex) this.current.value = sharp;
    if (!larger) return;
    // Changing the picture in place keeps the zoom.
    const content = this.swipe.contentLoader.getContentByIndex(index);
    if (content) content.data.src = sharp.src;
    content?.element?.setAttribute('src', sharp.src);
    URL.revokeObjectURL(slide.src);
  }

  /** Undefined where the thumbnail is the best that can be shown. */
  private async decodedPicture({ photo }: Slide): Promise<Pick<Slide, 'file' | 'src'> | undefined> {
    const image = new Image();
    try {
      const file = await this.collection.picture(photo);
      if (!file) return undefined;
      image.src = URL.createObjectURL(file);
      await image.decode();
      return { file, src: image.src };
    } catch {
      URL.revokeObjectURL(image.src);
      return undefined;
    }
  }

  private forget(index: number): void {
    const slide = this.slides.get(index);
    if (slide) URL.revokeObjectURL(slide.src);
    this.slides.delete(index);
    this.fetches.delete(index);
  }
}

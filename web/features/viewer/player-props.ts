import type PhotoSwipe from 'photoswipe';
import type { Slide } from './slides.ts';

export interface PlayerProps {
  slide: Slide;
  swipe: PhotoSwipe;
  isSlideshow: boolean;
  /** A video has begun to play in the slideshow. */
  onRolling(): void;
  onReconnect(): Promise<unknown>;
}

import type { RefObject } from 'preact';
import { useEffect } from 'preact/hooks';
import { topModal } from '../../ui/dialog.tsx';
import type { Slides } from './slides.ts';

const SLIDE_MS = 4000;
/** A longer video is left when it has played this long. */
const LONGEST_VIDEO_MS = 15_000;

/**
 * While it plays, fills the screen, keeps it on, and goes round the slides. Leaving full screen stops it.
 * `rolling` is the slide whose video has begun to play.
 */
export function useSlideshow(
  isPlaying: boolean,
  slides: Slides | undefined,
  frame: RefObject<HTMLElement | null>,
  onStop: () => void,
  rolling?: number,
): void {
  const shown = slides?.current.value?.index;
  const seconds = (rolling === shown && slides?.current.value?.photo.video?.seconds) || 0;
  useEffect(() => {
    if (!isPlaying || !slides) return;
    const { swipe } = slides;
    const stay = Math.min(LONGEST_VIDEO_MS, Math.max(SLIDE_MS, 1000 * seconds));
    const isCovered = () => !topModal.peek()?.contains(frame.current);
    const timer = setInterval(
      () => isCovered() || swipe.goTo((swipe.currIndex + 1) % swipe.getNumItems()),
      stay,
    );
    return () => clearInterval(timer);
  }, [isPlaying, slides, shown, seconds]);

  useEffect(() => {
    const element = frame.current;
    if (!isPlaying || !element) return;
    // An iPhone has no full screen, and either may be refused. The show goes on without.
    element.requestFullscreen?.().catch(() => {});
    const awake = navigator.wakeLock?.request('screen').catch(() => undefined);
    element.onfullscreenchange = () => document.fullscreenElement || onStop();
    return () => {
      element.onfullscreenchange = null;
      if (document.fullscreenElement === element) document.exitFullscreen();
      awake?.then((lock) => lock?.release());
    };
  }, [isPlaying]);
}

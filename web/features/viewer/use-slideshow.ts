import type { RefObject } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Slides } from './slides.ts';

const SLIDE_MS = 4000;

/** While it plays, fills the screen, keeps it on, and goes round the slides. Leaving full screen stops it. */
export function useSlideshow(
  isPlaying: boolean,
  slides: Slides | undefined,
  frame: RefObject<HTMLElement | null>,
  onStop: () => void,
): void {
  const shown = slides?.current.value?.index;
  useEffect(() => {
    if (!isPlaying || !slides) return;
    const { swipe } = slides;
    const timer = setInterval(() => swipe.goTo((swipe.currIndex + 1) % swipe.getNumItems()), SLIDE_MS);
    return () => clearInterval(timer);
  }, [isPlaying, slides, shown]);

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

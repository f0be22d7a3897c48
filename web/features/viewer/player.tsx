// What moves in the viewer. It lies within the slide, so that a swipe carries it along.
import { createPortal, type JSX } from 'preact';
import { useLayoutEffect, useMemo } from 'preact/hooks';
import { LivePlayer } from './live-player.tsx';
import type { PlayerProps } from './player-props.ts';
import { shownSize } from './slides.ts';
import { VideoPlayer } from './video-player.tsx';
import './player.css';

export function Player(props: PlayerProps): JSX.Element {
  const { slide, swipe } = props;
  const host = useMemo(() => document.createElement('div'), []);
  const { width, height } = shownSize(slide.photo);
  // PhotoSwipe empties a slide's holder whenever it draws that anew.
  useLayoutEffect(() => {
    const attach = () => {
      const holder = swipe.currSlide?.index === slide.index ? swipe.currSlide.holderElement : undefined;
      if (holder && host.parentElement !== holder) holder.append(host);
    };
    host.style.setProperty('--width', `${width}px`);
    host.style.setProperty('--aspect', `${width / height}`);
    attach();
    swipe.on('afterSetContent', attach);
    return () => {
      swipe.off('afterSetContent', attach);
      host.remove();
    };
  }, [swipe, slide.index, width, height]);
  return createPortal(slide.photo.video ? <VideoPlayer {...props} /> : <LivePlayer {...props} />, host);
}

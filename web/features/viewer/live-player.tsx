import { Aperture } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { reportFailure } from '../../ui/notice.tsx';
import { useWalk } from '../../walk/walk.ts';
import type { PlayerProps } from './player-props.ts';
import { prefersStillness, release, showsNothing, useFootage } from './use-footage.ts';

/** A shorter press is a tap, and one that moves further is a swipe. */
const HOLD = { ms: 350, slack: 8 };

/** Only the button asks for sound. */
type Cause = 'hover' | 'hold' | 'button';

/** Plays a Live Photo's clip over its still. */
export function LivePlayer({ slide, swipe, isSlideshow, onReconnect }: PlayerProps): JSX.Element | null {
  const { collection } = useWalk();
  const { photo } = slide;
  const [cause, setCause] = useState<Cause>();
  const [wasWanted, setWanted] = useState(false);
  const [attempt, setAttempt] = useState(0);
  const { src, isAway } = useFootage(collection, photo, wasWanted, attempt);
  const [hasFailed, setFailed] = useState(false);
  const [isMoving, setMoving] = useState(false);
  const video = useRef<HTMLVideoElement>(null);
  const picture = useRef<HTMLDivElement>(null);

  const begin = (by: Cause) => {
    if (by === 'hover' && prefersStillness()) return;
    swipe.currSlide?.zoomTo(swipe.currSlide.zoomLevels.initial, undefined, 0);
    setWanted(true);
    setCause((now) => (by === 'hover' && now ? now : by));
  };
  const end = (by: Cause) => setCause((now) => (now === by ? undefined : now));

  useLayoutEffect(() => {
    const element = video.current;
    return () => release(element);
  }, [src]);

  useEffect(() => {
    const element = video.current;
    if (!element || !cause) return;
    element.muted = cause !== 'button';
    element.currentTime = 0;
    element.play().catch(() => {});
    return () => element.pause();
  }, [cause, src]);

  // The still beneath takes the pointer, for zooming and swiping.
  useEffect(() => {
    const stage = swipe.element;
    if (!stage || isSlideshow) return;
    const over = new AbortController();
    const listen = (
      name: `pointer${'move' | 'down' | 'up' | 'cancel'}`,
      hear: (event: PointerEvent) => void,
    ) => stage.addEventListener(name, hear, { signal: over.signal });
    let press: { event: PointerEvent; timer: ReturnType<typeof setTimeout> } | undefined;
    let hasHovered = false;
    let wasHeld = false;
    const hold = () => {
      wasHeld = true;
      begin('hold');
    };
    const isOnStill = ({ clientX: x, clientY: y, target }: PointerEvent) => {
      const box = picture.current?.getBoundingClientRect();
      const isZoomed = swipe.currSlide?.currZoomLevel !== swipe.currSlide?.zoomLevels.initial;
      const isInside = box && x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
      return isInside && !isZoomed && !(target as Element).closest('button');
    };
    const letGo = () => {
      clearTimeout(press?.timer);
      press = undefined;
      end('hold');
    };
    listen('pointerdown', (event) => {
      letGo();
      wasHeld = false;
      if (!isOnStill(event)) return;
      end('hover');
      if (event.isPrimary) press = { event, timer: setTimeout(hold, HOLD.ms) };
    });
    listen('pointermove', (event) => {
      if (press && Math.hypot(event.x - press.event.x, event.y - press.event.y) > HOLD.slack) letGo();
      // Once, since the pointer is on the picture most of the time.
      if (hasHovered || event.pointerType !== 'mouse' || event.buttons || !isOnStill(event)) return;
      hasHovered = true;
      begin('hover');
    });
    listen('pointerup', letGo);
    listen('pointercancel', letGo);
    // A hold is no tap, and no call for the picture's menu.
    const keepHold = (event: { preventDefault(): void }) => wasHeld && event.preventDefault();
    stage.addEventListener(
      'contextmenu',
      (event) => press?.event.pointerType === 'touch' && event.preventDefault(),
      over,
    );
    swipe.on('imageClickAction', keepHold);
    swipe.on('tapAction', keepHold);
    stage.addEventListener('wheel', () => setCause(undefined), { signal: over.signal, passive: true });
    return () => {
      over.abort();
      clearTimeout(press?.timer);
      swipe.off('imageClickAction', keepHold);
      swipe.off('tapAction', keepHold);
    };
  }, [isSlideshow]);

  if (isSlideshow) return null;
  const check = ({ currentTarget }: { currentTarget: HTMLVideoElement }) =>
    setFailed(showsNothing(currentTarget));
  const reconnect = () => onReconnect().then(() => setAttempt(attempt + 1), reportFailure);
  return (
    <div class="player player-live">
      <div class="player-screen">
        <div ref={picture} class="player-picture" data-moving={(isMoving && !hasFailed) || undefined}>
          {src && !hasFailed && (
            <video
              ref={video}
              src={src}
              muted
              playsinline
              data-turned={photo.turned}
              onLoadedData={check}
              onError={check}
              onPlaying={() => setMoving(true)}
              onPause={() => setMoving(false)}
              onEnded={() => setCause(undefined)}
            />
          )}
        </div>
      </div>
      <div class="player-badge">
        <button
          type="button"
          class="button"
          title="Play the Live Photo"
          aria-pressed={cause === 'button'}
          onPointerEnter={({ pointerType }) => pointerType === 'mouse' && begin('hover')}
          onPointerLeave={() => end('hover')}
          onClick={() => (cause === 'button' ? end('button') : begin('button'))}
        >
          <Aperture /> Live
        </button>
        {cause && (isAway || hasFailed) && cause !== 'hover' && (
          <p class="player-note" role="note">
            {isAway
              ? 'Its clip is not at hand.'
              : 'This browser can’t play its clip. Safari can play those of most phones.'}
            {isAway && (
              <button type="button" class="button" onClick={reconnect}>
                Reconnect the folder
              </button>
            )}
          </p>
        )}
      </div>
    </div>
  );
}

import { Play } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Photo } from '../../catalogue/photo.ts';
import { reportFailure } from '../../ui/notice.tsx';
import { useAnswer } from '../../ui/use-answer.ts';
import { useWalk } from '../../walk/walk.ts';
import type { PlayerProps } from './player-props.ts';
import { prefersStillness, release, showsNothing, useFootage } from './use-footage.ts';
import { VideoFrames } from './video-frames.tsx';

/** The strip at a video's foot where browsers have their controls. A drag there is no swipe. */
const CONTROLS_HEIGHT = 72;

const adviceOn = ({ video }: Photo): string =>
  video?.codec === 'hevc'
    ? 'This browser can’t play HEVC video. Open Huetrail in Safari, or save the video and use a player such as VLC.'
    : 'This browser can’t play this kind of video. Save it, and use a player such as VLC.';

/** A video from its own file, with the browser's controls. Only a slideshow starts it unasked, and without sound. */
export function VideoPlayer({ slide, isSlideshow, onRolling, onReconnect }: PlayerProps): JSX.Element {
  const walk = useWalk();
  const { collection, ownership } = walk;
  const { photo, tile } = slide;
  const [attempt, setAttempt] = useState(0);
  const { src, isAway } = useFootage(collection, photo, true, attempt);
  const [hasFailed, setFailed] = useState(false);
  const [hasStarted, setStarted] = useState(false);
  const [isLoaded, setLoaded] = useState(false);
  const video = useRef<HTMLVideoElement>(null);
  const start = useRef<HTMLButtonElement>(null);
  const opening = useAnswer(
    async () => ({ moment: await collection.momentOf?.(photo.id, walk.query.peek()).catch(() => undefined) }),
    [photo.id],
  );
  const moment = opening?.moment;
  const isShown = src !== undefined && opening !== undefined && !hasFailed;

  useLayoutEffect(() => {
    const element = video.current;
    // So that Space plays it. One who has moved on to a button or the details stays there.
    if (document.activeElement?.matches('body, dialog, [autofocus]'))
      start.current?.focus({ preventScroll: true });
    return () => release(element);
  }, [isShown]);

  useEffect(() => {
    const element = video.current;
    if (!element || !isSlideshow || !isLoaded || prefersStillness()) return;
    element.muted = true;
    element.play().then(onRolling, () => {});
    return () => {
      element.pause();
      element.muted = false;
    };
  }, [isSlideshow, isLoaded]);

  if (isAway || hasFailed) {
    const reconnect = () => onReconnect().then(() => setAttempt(attempt + 1));
    const [words, name, act] = isAway
      ? ['The video’s file is not at hand.', 'Reconnect the folder', reconnect]
      : [adviceOn(photo), 'Save', async () => ownership?.saveOriginal(photo)];
    return (
      <div class="player" data-stills>
        <VideoFrames slide={slide} moment={moment} />
        {!isSlideshow && (
          <p class="player-note" role="note">
            {ownership
              ? words
              : 'The video could not be played. Check your connection, or try another browser.'}
            {ownership && (
              <button type="button" class="button" onClick={() => act().catch(reportFailure)}>
                {name}
              </button>
            )}
          </p>
        )}
      </div>
    );
  }
  const check = ({ currentTarget }: { currentTarget: HTMLVideoElement }) =>
    setFailed(showsNothing(currentTarget));
  return (
    <div class="player">
      <div class="player-screen">
        {isShown ? (
          // biome-ignore lint/a11y/useMediaCaption: a user's own clip has none
          <video
            ref={video}
            class="player-picture"
            // After a seek by script, Chromium may go on showing the first frame.
            src={moment ? `${src}#t=${moment}` : src}
            poster={moment ? undefined : slide.src}
            aria-label={tile.name}
            controls={!isSlideshow}
            playsinline
            // A visitor of a gallery fetches only what they play.
            preload={ownership ? 'auto' : 'metadata'}
            onLoadedMetadata={() => setLoaded(true)}
            onLoadedData={check}
            onError={check}
            onPlay={() => setStarted(true)}
            onPointerDown={(event) => {
              const { bottom } = event.currentTarget.getBoundingClientRect();
              if (document.fullscreenElement === video.current || event.clientY > bottom - CONTROLS_HEIGHT)
                event.stopPropagation();
            }}
            onKeyDown={(event) => {
              // While it plays, the arrows seek. Otherwise they lead on to the next photo.
              const isOwn = !event.currentTarget.paused || document.fullscreenElement === video.current;
              if (isOwn && event.key.startsWith('Arrow') && !isSlideshow) event.stopPropagation();
            }}
          />
        ) : (
          <img class="player-picture" src={slide.src} alt={tile.name} draggable={false} />
        )}
        {isShown && !hasStarted && !isSlideshow && (
          <button
            ref={start}
            type="button"
            class="player-start"
            aria-label="Play"
            onClick={() => {
              video.current?.focus({ preventScroll: true });
              video.current?.play().catch(() => {});
            }}
          >
            <Play />
          </button>
        )}
      </div>
    </div>
  );
}

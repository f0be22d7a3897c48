import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { formatSeconds } from '../../base/wording.ts';
import { useAnswer } from '../../ui/use-answer.ts';
import { useWalk } from '../../walk/walk.ts';
import type { Slide } from './slides.ts';

interface VideoFramesProps {
  slide: Slide;
  /** The second to show first. */
  moment?: number;
}

/** What stands in for a video that can't be played: its poster, and its scenes to choose from. */
export function VideoFrames({ slide, moment }: VideoFramesProps): JSX.Element {
  const { collection } = useWalk();
  const { photo, tile } = slide;
  const found = useAnswer(async () => collection.frames?.(photo.id), [photo.id]);
  const frames = useMemo(
    () =>
      (found ?? [])
        .map(({ at, jpeg }) => ({ at, src: URL.createObjectURL(new Blob([jpeg], { type: 'image/jpeg' })) }))
        .sort((a, b) => a.at - b.at),
    [found],
  );
  useEffect(() => () => frames.map(({ src }) => URL.revokeObjectURL(src)), [frames]);
  const [chosen, setChosen] = useState<number>();
  const posterAt = found?.[0]?.at;
  const wanted = chosen ?? moment ?? posterAt ?? 0;
  const [shown] = frames.toSorted((a, b) => Math.abs(a.at - wanted) - Math.abs(b.at - wanted));
  return (
    <>
      <div class="player-screen">
        <img
          class="player-picture"
          src={shown && shown.at !== posterAt ? shown.src : slide.src}
          alt={tile.name}
          draggable={false}
        />
      </div>
      {frames.length > 1 && (
        <ul class="player-frames" aria-label="Scenes">
          {frames.map(({ at, src }) => (
            <li key={at}>
              <button type="button" aria-pressed={at === shown?.at} onClick={() => setChosen(at)}>
                <img src={src} alt="Scene at" draggable={false} />
                <span>{formatSeconds(at)}</span>
              </button>
            </li>
          ))}
        </ul>
      )}
    </>
  );
}

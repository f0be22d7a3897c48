import type { JSX } from 'preact';
import { formatSeconds } from '../base/wording.ts';
import type { Tile } from '../catalogue/page.ts';
import './medium-mark.css';

/** In a tile's corner: how long a video is, or that a photo is live. */
export function MediumMark({
  seconds,
  isLive,
  stack,
}: Pick<Tile, 'seconds' | 'isLive' | 'stack'>): JSX.Element | null {
  if (seconds === undefined)
    return isLive ? (
      <span class="medium-mark" data-stacked={stack}>
        LIVE
      </span>
    ) : null;
  return (
    <span class="medium-mark" data-video>
      <span class="visually-hidden">Video, </span>
      {formatSeconds(seconds)}
    </span>
  );
}

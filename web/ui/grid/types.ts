import type { ComponentChildren } from 'preact';
import type { PhotoId } from '../../catalogue/photo.ts';

/** What the tiles' checkboxes stand for. Its members may read signals, and the tiles then follow them. */
export interface Ticks {
  /** "Select", "Include": with the file name, it names a checkbox. */
  verb: string;
  has(id: PhotoId): boolean;
  set(ids: PhotoId[], isTicked: boolean): void;
  /** Whether every checkbox shows. Otherwise only ticked ones do, and the one under the pointer. */
  isUnderWay(): boolean;
}

/** Stands above the tile at `position`, which starts a new row. Several may share one position. */
export interface Heading {
  position: number;
  height: number;
  /** The rows just above it grow or shrink a little, so that the last of them is full. */
  isFlush?: boolean;
  /** A function is called only while the heading is in view. */
  content: ComponentChildren | (() => ComponentChildren);
}

/** A place in a list that holds at any width: the tile at the top, and how much of its row is out of view. */
export interface Spot {
  position: number;
  part: number;
}

export interface GridHandle {
  /** Puts this tile's row at the top, below its headings. */
  scrollTo(position: number): void;
}

import type { MainModule } from '#wasm/catalogue';
import type { Listing } from './page.ts';
import type { PhotoId } from './photo.ts';

/** See `core/views/timeline.hpp`. */
export type Section = ReturnType<MainModule['sectionsOf']>[number];
export type Span = Omit<Section, 'month' | 'event'>;

export interface Timeline {
  listing: Listing;
  sections: Section[];
  /** The positions of the tiles that are videos. */
  videos: number[];
  /** The tile that stands for the photo asked about. */
  marked?: { id: PhotoId; position: number };
}

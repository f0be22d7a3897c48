// What the side that sees the disk tells the side that holds the library.
import type { ImportedPhoto } from '../../catalogue/photo.ts';
import type { Stamp } from '../locations.ts';

/** A possible photo, or a sidecar. Its path begins with the name of the folder that was added. */
export interface ListedFile extends Stamp {
  path: string;
}

/** What a root's handle tells about the folder that is being added. A path starts with its slash. */
export type Relation =
  /** The folder is the root, or lies in it at this path. */
  | { kind: 'within'; path: string }
  /** The root lies in the folder, at this path. */
  | { kind: 'holds'; path: string }
  /** Both have handles, and those lead to different places. */
  | { kind: 'apart' }
  /** The root's handle still leads somewhere, and the folder has none to compare. */
  | { kind: 'alive' }
  /** The root's handle leads nowhere: it was moved, renamed or unplugged. */
  | { kind: 'vanished' };

/** A folder or archive that is being added. */
export interface Claim {
  name: string;
  /** By the root's name. */
  relations: Map<string, Relation>;
  /** The root that the user chose to rescan or reconnect. */
  wanted?: string;
  /** Sizes and times are not to be trusted, so every file is read. */
  rereads?: boolean;
}

/** A file that must be looked into to tell which folder this is. */
export interface SampleRequest {
  /** Its index in the listing. */
  at: number;
  /** It need not be decoded if it has one of these hashes. */
  expected: string[];
}

export type Sample = Pick<ImportedPhoto, 'id'> & Partial<Omit<ImportedPhoto, 'locations' | 'thumbnail'>>;

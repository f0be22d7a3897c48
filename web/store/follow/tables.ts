// What the library keeps about folders, besides the locations of its photos.
import * as v from 'valibot';
import { FACTS_VERSION, type Location, type PhotoId } from '../../catalogue/photo.ts';
import { KEPT_OUT_REASONS } from '../../media/kept-out-reasons.ts';
import type { SidecarFacts } from '../../media/sidecars.ts';
import { writtenFactEntries } from '../fact-schemas.ts';
import { type Stamp, sameStamp } from '../locations.ts';
import { cropSchema } from '../schema.ts';
import { defineTable } from '../tables.ts';
import type { View } from '../view.ts';

const count = v.pipe(v.number(), v.integer(), v.minValue(0));
const texts = v.optional(v.array(v.string()));

const rootSchema = v.object({
  /** `Location.root`, and the key of its handle. */
  id: v.string(),
  /** Begins its paths, and is unique in the library: "DCIM (2)". Empty for the loose files. */
  name: v.string(),
  nameOnDisk: v.string(),
  /** The roots that turned out to be this one, or its folder `at`. Backups may still name them. */
  formerly: v.array(v.object({ id: v.string(), name: v.string(), at: v.string() })),
  videos: count,
  /** The folders in it that the user removed, from their first slash on. No rescan looks into them. */
  removed: texts,
});

const rowEntries = {
  instant: v.optional(v.number()),
  isFavourite: v.optional(v.literal(true)),
  keptOut: v.optional(v.picklist(KEPT_OUT_REASONS)),
};

const sidecarSchema: v.GenericSchema<SidecarFacts> = v.object({
  kind: v.picklist(['xmp', 'takeout', 'apple', 'editor', 'album']),
  ...writtenFactEntries,
  ...rowEntries,
  taken: v.optional(v.string()),
  position: v.optional(v.tuple([v.number(), v.number()])),
  rating: v.optional(v.number()),
  keywords: texts,
  keywordPaths: texts,
  orientation: v.optional(v.number()),
  crop: v.optional(cropSchema),
  hidden: v.optional(v.literal(true)),
  name: v.optional(v.string()),
  rows: v.optional(v.record(v.string(), v.object(rowEntries))),
});

/** A file that is no photo of the library, remembered so that it is not read again. */
export interface Other extends Stamp {
  kind: 'sidecar' | 'video' | 'other' | 'removed';
  /** What a sidecar says, if anything. */
  facts?: SidecarFacts;
  /** The `FACTS_VERSION` that read a sidecar. */
  version?: number;
  /** The photo that the user removed. */
  id?: string;
}

const otherSchema: v.GenericSchema<Other> = v.object({
  kind: v.picklist(['sidecar', 'video', 'other', 'removed']),
  size: count,
  modified: v.number(),
  facts: v.optional(sidecarSchema),
  version: v.optional(count),
  id: v.optional(v.string()),
});

/** Whether reading the listed sidecar would tell nothing new. */
export const isReadAlready = (stored: Other | undefined, found: Stamp): boolean =>
  stored?.version === FACTS_VERSION && sameStamp(stored, found);

/** An added folder or archive. */
export type Root = v.InferOutput<typeof rootSchema>;

/** By name. */
export const ROOTS = defineTable('roots', rootSchema);
/** By the root's name: its other files, each with its path below that name. */
export const OTHERS = defineTable('others', v.array(v.tuple([v.string(), otherSchema])));

/** All that it takes to undo the removal of a folder. */
export interface FolderRemoval {
  folder: string;
  /** The photos that went. */
  ids: PhotoId[];
  /** The files there of photos that lie elsewhere too. */
  copies: [PhotoId, Location[]][];
  others: [string, Other][];
}

/** By the folder, for as long as one of its photos is in Recently removed. No backup holds them. */
export const FOLDER_REMOVALS = defineTable(
  'folderRemovals',
  v.custom<FolderRemoval>(() => false),
);

export const followTables = [ROOTS, OTHERS];

export const rootsOf = (view: View): Root[] => Array.from(view.table(ROOTS).entries(), ([, root]) => root);

/** By their whole paths. */
export const removedFoldersOf = (view: View): Set<string> =>
  new Set(rootsOf(view).flatMap(({ name, removed = [] }) => removed.map((path) => name + path)));

/** By their whole paths. */
export const othersOf = (view: View, name: string): Map<string, Other> =>
  new Map(
    view
      .table(OTHERS)
      .get(name)
      ?.map(([path, other]) => [name + path, other]),
  );

// What the library keeps about folders, besides the locations of its photos.
import * as v from 'valibot';
import type { SidecarFacts } from '../../media/sidecars.ts';
import type { Stamp } from '../locations.ts';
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
});

const sidecarSchema: v.GenericSchema<SidecarFacts> = v.object({
  kind: v.picklist(['xmp', 'takeout']),
  taken: v.optional(v.string()),
  instant: v.optional(v.number()),
  position: v.optional(v.tuple([v.number(), v.number()])),
  rating: v.optional(v.number()),
  keywords: texts,
  keywordPaths: texts,
  orientation: v.optional(v.number()),
  crop: v.optional(cropSchema),
  hidden: v.optional(v.literal(true)),
});

/** A file that is no photo of the library, remembered so that it is not read again. */
export interface Other extends Stamp {
  kind: 'sidecar' | 'video' | 'other' | 'removed';
  /** What a sidecar says, if anything. */
  facts?: SidecarFacts;
  /** The photo that the user removed. */
  id?: string;
}

const otherSchema: v.GenericSchema<Other> = v.object({
  kind: v.picklist(['sidecar', 'video', 'other', 'removed']),
  size: count,
  modified: v.number(),
  facts: v.optional(sidecarSchema),
  id: v.optional(v.string()),
});

/** An added folder or archive. */
export type Root = v.InferOutput<typeof rootSchema>;

/** By name. */
export const ROOTS = defineTable('roots', rootSchema);
/** By the root's name: its other files, each with its path below that name. */
export const OTHERS = defineTable('others', v.array(v.tuple([v.string(), otherSchema])));

export const followTables = [ROOTS, OTHERS];

export const rootsOf = (view: View): Root[] => Array.from(view.table(ROOTS).entries(), ([, root]) => root);

export const videoCountOf = (view: View): number =>
  rootsOf(view).reduce((sum, { videos }) => sum + videos, 0);

/** By their whole paths. */
export const othersOf = (view: View, name: string): Map<string, Other> =>
  new Map(
    view
      .table(OTHERS)
      .get(name)
      ?.map(([path, other]) => [name + path, other]),
  );

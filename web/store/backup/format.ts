// The backup file, which docs/formats.md describes. Every later release must restore it.
import * as v from 'valibot';
import { NAMED_ROOT } from '../locations.ts';

export const BACKUP_FORMAT = 'huetrail backup';
export const BACKUP_VERSION = 1;
export const MANIFEST = 'huetrail.json';

export const partFiles = (part: number) => ({
  photos: `${part}/photos.json`,
  descriptions: `${part}/descriptions.bin`,
  keys: `${part}/keys.bin`,
  thumbnails: `${part}/thumbnails.bin`,
});

const id = v.pipe(v.string(), v.regex(/^[0-9a-f]{32}$/));
const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const positive = v.pipe(count, v.minValue(1));
const fraction = v.pipe(v.number(), v.minValue(0), v.maxValue(1));

/** What every version's manifest starts with. */
export const headSchema = v.object({ format: v.literal(BACKUP_FORMAT), version: positive });

export const manifestSchema = v.object({
  ...headSchema.entries,
  parts: count,
  keySettings: v.pipe(
    v.object({ rule: v.string(), low: fraction, high: fraction }),
    v.check(({ low, high }) => low <= high),
  ),
  leftOut: v.array(v.string()),
  albums: v.array(v.object({ name: v.string(), photos: v.array(id) })),
  selection: v.array(id),
});

export const photosSchema = v.array(
  v.object({
    id,
    width: positive,
    height: positive,
    taken: v.optional(v.pipe(v.string(), v.regex(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d$/))),
    camera: v.optional(v.string()),
    locations: v.pipe(
      v.array(
        v.object({ root: v.picklist(['', NAMED_ROOT]), path: v.string(), size: count, modified: v.number() }),
      ),
      v.nonEmpty(),
    ),
    thumbnailBytes: positive,
  }),
);

export type Manifest = v.InferOutput<typeof manifestSchema>;

export interface Watch {
  signal?: AbortSignal;
  /** From 0 to 1. */
  onProgress?(share: number): void;
}

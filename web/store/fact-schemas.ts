// The checks on facts that come from a backup, be they a photo's or a sidecar's.
import * as v from 'valibot';

const text = v.optional(v.string());
const texts = v.optional(v.array(v.string()));
const amount = v.pipe(v.number(), v.finite(), v.minValue(0));
const share = v.pipe(v.number(), v.minValue(0), v.maxValue(1));

/** Those that a sidecar can give too. */
export const writtenFactEntries = {
  offset: v.optional(v.pipe(v.number(), v.integer(), v.minValue(-24 * 60), v.maxValue(24 * 60))),
  title: text,
  caption: text,
  people: texts,
  faces: v.optional(v.array(v.object({ left: share, top: share, right: share, bottom: share, name: text }))),
  place: v.optional(v.object({ city: text, region: text, country: text })),
};

export const newerFactEntries = {
  ...writtenFactEntries,
  offsetFrom: v.optional(v.picklist(['position', 'device', 'utc', 'presumed'])),
  formerTown: text,
  hadHeart: v.optional(v.literal(true)),
  added: v.optional(v.number()),
  video: v.optional(
    v.object({
      seconds: amount,
      codec: v.string(),
      hasSound: v.optional(v.literal(true)),
      posterAt: v.optional(amount),
    }),
  ),
  liveId: text,
  motion: v.optional(v.object({ start: amount, length: amount })),
};

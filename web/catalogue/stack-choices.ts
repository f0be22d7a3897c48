import * as v from 'valibot';

/** What the user has decided about stacks. Ids of photos that are gone do no harm. */
export const stackChoicesSchema = v.object({
  /** Photos that stand alone, whatever they look like. */
  apart: v.array(v.string()),
  /** Where a stack holds several of these, the last counts. */
  keepers: v.array(v.string()),
  /** The paths of the files to keep among exact copies. The last counts here too. */
  keptFiles: v.optional(v.array(v.string())),
  /** Each spare photo, then the keeper that the user compared it with. */
  confirmed: v.array(v.tuple([v.string(), v.string()])),
});

export type StackChoices = v.InferOutput<typeof stackChoicesSchema>;

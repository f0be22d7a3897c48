// What every version of the backup starts with.
import * as v from 'valibot';

export const BACKUP_FORMAT = 'huetrail backup';
export const MANIFEST = 'huetrail.json';

/** Where a ZIP archive has the name of its first file. */
const FIRST_NAME_OFFSET = 30;

export const headSchema = v.object({
  format: v.literal(BACKUP_FORMAT),
  version: v.pipe(v.number(), v.safeInteger(), v.minValue(1)),
  /** How many there are. Absent in version 1. */
  photos: v.optional(v.number()),
  /** Absent where the app made it. */
  madeBy: v.optional(v.string()),
  /** It is a work file, with no other member than `work.json`. */
  isWorkOnly: v.optional(v.boolean()),
});

export type BackupHead = v.InferOutput<typeof headSchema>;

/** By its first bytes, so that a renamed or cut-off backup is known too. */
export const isBackup = async (file: Blob): Promise<boolean> =>
  (await file.slice(FIRST_NAME_OFFSET, FIRST_NAME_OFFSET + MANIFEST.length).text()) === MANIFEST;

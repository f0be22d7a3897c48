import { existsSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';

/** Real photos and sample files, beside the checkout. Tests that need them are skipped without. */
export const shared = (...parts) => resolve(import.meta.dirname, '../../../shared', ...parts);

export const hasShared = existsSync(shared('photos'));

/** Every file under a folder, in a fixed order. */
export const filesUnder = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .sort();

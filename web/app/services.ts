// The app's long-lived parts, joined up.
import type { Ownership } from '../browse/collection.ts';
import { Walk } from '../browse/walk.ts';
import { createImporter } from '../import/importer.ts';
import { library } from '../library/library.ts';

export const importer = createImporter(library);

const ownership: Ownership = {
  ...library,
  importing: importer.running,
  describeExample: async (file) => (await import('../import/single.ts')).describeExample(file),
  saveOriginal: async (photo) => (await import('../selection/save-original.ts')).saveOriginal(photo),
};

export const walk = new Walk(library, ownership);

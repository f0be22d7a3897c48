// The app's long-lived parts, joined up.

import { createImporter } from '../features/adding/importer.ts';
import { library } from '../library/library.ts';
import type { Ownership } from '../walk/collection.ts';
import { Walk } from '../walk/walk.ts';

export const importer = createImporter(library);

const ownership: Ownership = {
  ...library,
  importing: importer.running,
  describeExample: async (file) => (await import('../jobs/pictures.ts')).describeExample(file),
  saveOriginal: async (photo) => (await import('../features/selection/save-original.ts')).saveOriginal(photo),
};

export const walk = new Walk(library, ownership);

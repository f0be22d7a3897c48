// An option may name a path through a link, while the photos are known by the one path at which they were read.
import { isAbsolute, relative, sep } from 'node:path';
import { upFrom } from '../store/locations.ts';
import { type ImportedFolder, pathIn } from './import-folder.ts';
import { absolute } from './paths.ts';

/** Taken from FOLDER, or failing that from the working directory. What leads to no photo stays as it is. */
function translated(
  given: string,
  { folder, catalogue }: ImportedFolder,
  to: (path: string) => string[],
): string[] {
  const readings = [...(isAbsolute(given) ? [] : [relative('.', given)]), relative(folder, absolute(given))];
  for (const reading of readings.filter(Boolean)) {
    const paths = new Set(to(reading.replaceAll(sep, '/')).map((path) => path.normalize()));
    const found = new Set<string>();
    for (const { locations } of catalogue.all())
      for (const location of locations)
        for (const path of upFrom(pathIn(location).normalize())) if (paths.has(path)) found.add(path);
    if (found.size > 0) return [...found];
  }
  return [given];
}

/** All that can be reached from this path, through any links on the way to it and under it. */
export const allBehind = (given: string, imported: ImportedFolder): string[] =>
  translated(given, imported, (path) => imported.links.reachedFrom(path));

export const asRead = (given: string, imported: ImportedFolder): string =>
  translated(given, imported, (path) => [imported.links.resolve(path)])[0] ?? given;

import { TRAITS } from '../catalogue/likeness.ts';
import type { Photo, PhotoId } from '../catalogue/photo.ts';
import { JOBS_PER_WORKER } from '../jobs/pool.ts';
import { townParts } from '../media/towns.ts';
import { byText } from '../site/site.ts';
import { derive } from './derive.ts';
import { firstPathOf, type ImportedFolder, pathIn } from './import-folder.ts';
import { build } from './installed.ts';
import { asTyped } from './names.ts';
import { parsed, theFolder } from './options.ts';
import { printLines } from './output.ts';
import { readableFolder } from './paths.ts';
import { readFolder } from './read-folder.ts';
import { readers } from './readers.ts';

/** For each photo that is in a stack, a number that the members share. */
async function stacksOf(
  imported: ImportedFolder,
  ids: PhotoId[],
  signal: AbortSignal,
): Promise<Map<PhotoId, number>> {
  const traits = await derive(imported, ids, {
    doing: 'Comparing photos',
    version: build().checksum,
    atOnce: readers.size * JOBS_PER_WORKER,
    make: (thumbnail) => readers.run((jobs) => jobs.traits(thumbnail), signal),
  });
  TRAITS.absorb?.(imported.catalogue, ids, traits);
  const members = imported.catalogue.ranker
    .stacks()
    .flatMap((stack, at) =>
      Array.from(stack.members, (index) => [imported.catalogue.at(index).id, at + 1] as const),
    );
  return new Map(members);
}

function lineOf({ locations, width, height, taken, camera, town }: Photo, stack?: number): string {
  const [path, ...copies] = locations.map(pathIn);
  const where = town && townParts(town);
  return JSON.stringify({
    path,
    width,
    height,
    taken,
    camera,
    ...where,
    stack,
    ...(copies.length > 0 && { copies }),
  });
}

export async function list(args: string[], signal: AbortSignal): Promise<void> {
  const imported = await readFolder(readableFolder(theFolder(parsed(asTyped(args), {}).positionals)), signal);
  const photos = imported.catalogue.all().sort((a, b) => byText(firstPathOf(a), firstPathOf(b)));
  const stacks = await stacksOf(
    imported,
    photos.map(({ id }) => id),
    signal,
  );
  await printLines(photos, (photo) => lineOf(photo, stacks.get(photo.id)));
}

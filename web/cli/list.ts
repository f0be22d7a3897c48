import type { Photo, PhotoId } from '../catalogue/photo.ts';
import { townParts } from '../media/towns.ts';
import { byText } from '../site/site.ts';
import { compare } from './compare.ts';
import { firstPathOf, type ImportedFolder, pathIn } from './import-folder.ts';
import { asTyped } from './names.ts';
import { parsed, theFolder } from './options.ts';
import { printLines } from './output.ts';
import { readableFolder } from './paths.ts';
import { readFolder } from './read-folder.ts';

/** For each photo that is in a stack, a number that the members share. */
async function stacksOf(imported: ImportedFolder, signal: AbortSignal): Promise<Map<PhotoId, number>> {
  await compare(imported, signal);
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
  const stacks = await stacksOf(imported, signal);
  await printLines(photos, (photo) => lineOf(photo, stacks.get(photo.id)));
}

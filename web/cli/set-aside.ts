// Acts on the app's list of spare files. A browser sees no links, so every promise of the list is checked here.
import { readdir, readFile } from 'node:fs/promises';
import { basename, dirname, join, relative, sep } from 'node:path';
import { safeParse } from 'valibot';
import { haveSameBytes } from '../base/bytes.ts';
import { counted, formatBytes } from '../base/wording.ts';
import { SET_ASIDE_FOLDER } from '../media/kept-out.ts';
import {
  clipFinder,
  custodyOf,
  NEEDED,
  SPARE_LIST_NAME,
  type Spare,
  spareListSchema,
} from '../store/spares.ts';
import { type FoundFile, find, isStillThere, linkTargetsIn, placesIn } from './listed-files.ts';
import { moveWithoutReplacing } from './move-file.ts';
import { FLAG, misuse, parsed } from './options.ts';
import { printLines } from './output.ts';
import { causeOf, liesIn, readableFolder, realPathOf } from './paths.ts';
import { printable, say, showProgress } from './progress.ts';

interface Pair {
  listed: Spare;
  /** More than one where folders of one name hold it alike. */
  spares: FoundFile[];
  keeper?: FoundFile;
}

interface Disk {
  /** Their real paths. */
  folders: string[];
  linkTargets: Set<string>;
  /** The identities of all keepers. */
  kept: Set<string>;
}

async function readList(path: string): Promise<Spare[]> {
  const text = await readFile(path, 'utf8').catch((error) => {
    throw new Error(`The list ${path} can't be read: ${causeOf(error)}.`);
  });
  try {
    const { success, output } = safeParse(spareListSchema, JSON.parse(text));
    if (success) return output.files;
  } catch {
    // No JSON at all gets the same words.
  }
  throw new Error(`${path} is no ${SPARE_LIST_NAME}. Download one under Duplicates, Files to delete.`);
}

async function findPairs(list: Spare[], folders: string[], signal: AbortSignal): Promise<Pair[]> {
  const places = placesIn(folders, list);
  const pairs: Pair[] = [];
  for (const listed of list) {
    signal.throwIfAborted();
    showProgress('Checking files', pairs.length, list.length);
    const [keeper] = listed.keeper ? await find(listed.keeper, places) : [];
    pairs.push({ listed, keeper, spares: await find(listed, places) });
  }
  return pairs;
}

const isInCustody = ({ real }: FoundFile): boolean => custodyOf(real.replaceAll(sep, '/')) !== undefined;

async function whyNeeded(
  spare: FoundFile,
  keeper: FoundFile | undefined,
  disk: Disk,
): Promise<string | undefined> {
  if (spare.identity === keeper?.identity) return NEEDED.oneFile;
  if (spare.isLink) return NEEDED.link;
  if (disk.kept.has(spare.identity)) return NEEDED.keeps;
  if (disk.linkTargets.has(spare.real)) return NEEDED.linked;
  if (isInCustody(spare)) return NEEDED.custody;
  if (keeper && isInCustody(keeper)) return NEEDED.keeperInCustody;
  if (clipFinder(await readdir(dirname(spare.real)))(basename(spare.real))) return NEEDED.clip;
  if (!spare.video || !keeper) return undefined;
  return keeper.video && (await haveSameBytes(spare.video, keeper.video)) ? undefined : NEEDED.differs;
}

/** Resolves to why the file is needed, or to nothing once it is moved. Rejects if it is in doubt. */
async function settle(
  { listed, spares, keeper }: Pair,
  disk: Disk,
  isDry: boolean,
): Promise<string | undefined> {
  const [spare] = spares;
  if (!spare) throw new Error('it is not in the folders that you named, or has changed');
  if (spares.length > 1) throw new Error('two of the folders that you named hold it alike');
  const lostKeeper = new Error(
    `its keeper ${listed.keeper?.path} is not in the folders that you named, or has changed`,
  );
  if (listed.keeper && !keeper) throw lostKeeper;
  if (spare.isMember) throw new Error('it is inside a ZIP');
  const need = await whyNeeded(spare, keeper, disk);
  if (need) return need;
  const home = disk.folders.find((folder) => liesIn(spare.real, folder));
  if (!home) throw new Error(`a link leads out of the folders that you named, to ${dirname(spare.real)}`);
  if (!(await isStillThere(spare))) throw new Error('it has just been moved or replaced');
  if (isDry) return undefined;
  const aside = await moveWithoutReplacing(
    spare.real,
    join(home, SET_ASIDE_FOLDER, relative(home, spare.real)),
  );
  // A share that is mounted twice shows one file as two, and another run may be moving the keeper.
  if (!keeper || (await isStillThere(keeper))) return undefined;
  await moveWithoutReplacing(aside, spare.real);
  throw lostKeeper;
}

export async function setAside(args: string[], signal: AbortSignal): Promise<void> {
  const { values, positionals } = parsed(args, { 'dry-run': FLAG });
  const [listPath, ...named] = positionals;
  if (!listPath || named.length === 0) throw misuse('Name the list, and then each folder that you added.');
  const isDry = values['dry-run'] ?? false;
  const folders = named.map(readableFolder);
  const pairs = await findPairs(await readList(listPath), folders, signal);
  const disk: Disk = {
    folders: folders.map(realPathOf),
    linkTargets: await linkTargetsIn(folders, signal),
    kept: new Set(pairs.flatMap(({ keeper }) => keeper?.identity ?? [])),
  };

  const moved = new Map<string, number>();
  let doubts = 0;
  for (const pair of pairs) {
    if (signal.aborted) break;
    const [spare] = pair.spares;
    // A linked folder shows one file under two paths.
    if (spare && pair.spares.length === 1 && moved.has(spare.real)) continue;
    const reason = await settle(pair, disk, isDry).catch((error) => {
      doubts++;
      return causeOf(error);
    });
    if (reason) say(printable(`${pair.listed.path} was not moved: ${reason}.`));
    else if (spare) moved.set(spare.real, pair.listed.size);
  }
  await printLines([...moved.keys()], printable);
  const bytes = formatBytes([...moved.values()].reduce((sum, size) => sum + size, 0));
  say(
    `${isDry ? 'Would move' : 'Moved'} ${counted(moved.size, 'file')} (${bytes}) into "${SET_ASIDE_FOLDER}".`,
  );
  if (!isDry && moved.size > 0) say('Rescan in the app. Once you miss nothing, delete that folder.');
  if (signal.aborted) throw new Error('Stopped before the end of the list.');
  if (doubts > 0) throw new Error(`${counted(doubts, 'file')} could not be checked or moved.`);
}

import pLimit from 'p-limit';
import { haveSameBytes } from '../../base/bytes.ts';
import type { Location } from '../../catalogue/photo.ts';
import type { Query } from '../../catalogue/query.ts';
import { runJob, whenIdle } from '../../jobs/registry.ts';
import { service } from '../../library/connection.ts';
import { library } from '../../library/library.ts';
import { fileThere, isThere } from '../../library/originals.ts';
import type { RootHandle } from '../../store/backend.ts';
import { type Spare, spareListText } from '../../store/spares.ts';
import { listedJunk, removedPhotos, spareFolders } from './joining.ts';
import { isListed, junkFiles, type Plan, type PlannedFile, planner } from './plan.ts';
import { type CheckedList, checkedList, modelOf, sparesOf } from './spare-list.ts';

/** Each is mostly a wait for the browser's own process. */
const CHECKS_AT_ONCE = 16;

export interface Scope {
  query: Query;
  kind?: Plan['kind'];
}

interface Planned {
  files: PlannedFile[];
  names: Map<string, string>;
  /** Changes with any file on the list. */
  text: string;
}

/** From the library as it is now, since the view behind the dialog holds still during an import. */
export async function planList({ query, kind }: Scope): Promise<Planned> {
  const [groups, { names, videos }] = await Promise.all([
    library.browsing.duplicates(query),
    service.foldersOnDisk(),
  ]);
  const plans = groups
    .filter((group) => !kind || group.kind === kind)
    .map(planner(library.stackChoices.peek(), videos, spareFolders.peek()));
  const junk = kind || listedJunk.peek().size === 0 ? [] : await removedPhotos();
  const files = [
    ...plans.flatMap(({ files }) => files.filter(isListed)),
    ...junkFiles(
      junk.filter(({ id }) => listedJunk.peek().has(id)),
      videos,
    ),
  ];
  return { files, names, text: spareListText(sparesOf(files, names)) };
}

/** The pairs that have proved equal in this visit, each with its sizes and times. */
const proven = new Set<string>();

async function isTrueCopy(file: PlannedFile, signal: AbortSignal): Promise<boolean> {
  const pair = [file.location, modelOf(file) as Location];
  const key = JSON.stringify(pair);
  if (proven.has(key)) return true;
  const [one, other] = await Promise.all(pair.map(fileThere));
  const isSame = one && other && (await haveSameBytes(one, other, signal).catch(() => false));
  signal.throwIfAborted();
  if (isSame) proven.add(key);
  return Boolean(isSame);
}

export async function checkList(
  { files, names }: Planned,
  signal: AbortSignal,
): Promise<CheckedList & { spares: Spare[]; handles: Map<string, RootHandle | undefined> }> {
  // Reconnect goes on to rescan the folder.
  await whenIdle();
  signal.throwIfAborted();
  return runJob({ name: 'Checking the files', signal }, async (job) => {
    const locations = new Set(
      files.flatMap(({ location, insteadOf }) => [location, insteadOf?.location ?? location]),
    );
    const found = new Set<Location>();
    let done = 0;
    await pLimit(CHECKS_AT_ONCE).map(locations, async (location) => {
      job.signal.throwIfAborted();
      if (await isThere(location)) found.add(location);
      job.report({ done: ++done, total: locations.size });
    });
    const videos = files.filter((file) => modelOf(file) && found.has(file.location));
    const differing = new Set<PlannedFile>();
    for (const [done, file] of videos.entries()) {
      job.report({ done, total: videos.length, detail: 'comparing videos' });
      if (!(await isTrueCopy(file, job.signal))) differing.add(file);
    }
    const list = checkedList(
      files,
      (location) => found.has(location),
      (file) => differing.has(file),
    );
    const handles = new Map<string, RootHandle | undefined>();
    for (const root of new Set(list.files.map(({ location }) => location.root)))
      handles.set(root, await service.handle(root));
    return { ...list, spares: sparesOf(list.files, names), handles };
  });
}

// Moves the listed files into their folders' holding folder, by the rules of `huetrail set-aside`.
import { haveSameBytes } from '../../base/bytes.ts';
import { messageOf } from '../../base/errors.ts';
import { counted, formatBytes } from '../../base/wording.ts';
import { contentOf } from '../../catalogue/duplicates.ts';
import { fileNameOf, folderOf, type Location } from '../../catalogue/photo.ts';
import { type Job, runJob } from '../../jobs/registry.ts';
import { service } from '../../library/connection.ts';
import { inTurn } from '../../library/disk-turns.ts';
import { HoldingFolder } from '../../library/holding-folder.ts';
import { fileThere } from '../../library/originals.ts';
import { SET_ASIDE_FOLDER } from '../../media/kept-out.ts';
import { photoIdOf } from '../../media/photo-id.ts';
import type { RootHandle } from '../../store/backend.ts';
import type { Inheritance } from '../../store/follow/inheritance.ts';
import { belowTop } from '../../store/locations.ts';
import { clipFinder, NEEDED } from '../../store/spares.ts';
import { notify } from '../../ui/notice.tsx';
import { notifyUndoable } from '../../ui/undo.ts';
import { bytesOf, type PhotoFile, type PlannedFile } from './plan.ts';

export interface Stayed {
  path: string;
  reason: string;
}

interface Move extends PhotoFile {
  holding: HoldingFolder;
  aside: string;
}

const NO_LEAVE = 'the browser did not let Huetrail change its folder';

const holds = async (file: Blob | undefined, { photo, location }: PhotoFile): Promise<boolean> =>
  file?.size === location.size && (await photoIdOf(file)) === contentOf(photo, location);

const plainly = (moves: Move[]): PhotoFile[] => moves.map(({ photo, location }) => ({ photo, location }));

class Mover {
  readonly moves: Move[] = [];
  readonly #sound = new Set<Location>();
  readonly #clipsIn = new Map<string, (name: string) => boolean>();

  /** Resolves to why the file stays, or to nothing once it is moved. */
  async move(file: PlannedFile, holding: HoldingFolder): Promise<string | undefined> {
    const { photo, location, insteadOf: keeper } = file;
    const path = belowTop(location.path);
    const content = await holding.open(path).catch(() => undefined);
    if (!content || !(await holds(content, file)))
      return 'it has changed, or is a link, or has a name that the browser refuses';
    if (await this.#hasClip(location, holding)) return NEEDED.clip;
    if (keeper && !this.#sound.has(keeper.location)) {
      if (!(await holds(await fileThere(keeper.location), keeper)))
        return `its keeper ${keeper.location.path} is gone, or has changed`;
      this.#sound.add(keeper.location);
    }
    if (keeper && photo.video) {
      const kept = await fileThere(keeper.location);
      if (!kept || !(await haveSameBytes(content, kept))) return NEEDED.differs;
    }
    const aside = await holding.take(path);
    // A browser can't tell a link from a file. If the keeper was one to this file, it reads no longer.
    if (keeper && !(await fileThere(keeper.location))) {
      if (await holding.putBack(aside, path)) return NEEDED.oneFile;
      return `${NEEDED.oneFile}, and it could not be put back: fetch it from “${SET_ASIDE_FOLDER}”`;
    }
    this.moves.push({ photo, location, holding, aside });
    return undefined;
  }

  async #hasClip({ path }: Location, holding: HoldingFolder): Promise<boolean> {
    const folder = folderOf(path);
    const hasClip = this.#clipsIn.get(folder) ?? clipFinder(await holding.namesIn(belowTop(folder)));
    this.#clipsIn.set(folder, hasClip);
    return hasClip(fileNameOf(path));
  }
}

async function putBack(moves: Move[], inheritance: Inheritance | undefined, { report }: Job): Promise<void> {
  const back: Move[] = [];
  for (const [done, move] of moves.entries()) {
    report({ done, total: moves.length });
    if (await move.holding.putBack(move.aside, belowTop(move.location.path))) back.push(move);
  }
  await service.notePutBack(plainly(back), inheritance);
  for (const holding of new Set(moves.map((move) => move.holding))) await holding.dropEmptyFolders();
  const rest = moves.length - back.length;
  const why = `gone from “${SET_ASIDE_FOLDER}”, or another file has the name`;
  notify({
    text: `Put back ${counted(back.length, 'file')}.${rest > 0 ? ` Not ${counted(rest, 'other')}: ${why}.` : ''}`,
    lasting: rest > 0,
  });
}

/** Must be called on a click. `handles` are by root. Resolves to the files that stayed; a cancel keeps what is done. */
export async function setAside(
  files: PlannedFile[],
  handles: Map<string, RootHandle | undefined>,
): Promise<Stayed[]> {
  const holdings = new Map<string, HoldingFolder | undefined>();
  for (const root of new Set(files.map(({ location }) => location.root)))
    holdings.set(root, await HoldingFolder.of(handles.get(root)));
  const mover = new Mover();
  const { moves } = mover;
  const stayed: Stayed[] = [];
  const moveAll = async ({ signal, report }: Job) => {
    for (const [done, file] of files.entries()) {
      if (signal.aborted) break;
      report({ done, total: files.length });
      const holding = holdings.get(file.location.root);
      const reason = holding ? await mover.move(file, holding).catch(messageOf) : NO_LEAVE;
      if (reason) stayed.push({ path: file.location.path, reason });
    }
    if (stayed.length > 0) for (const holding of holdings.values()) await holding?.dropEmptyFolders();
    if (moves.length === 0) return;
    let inheritance: Inheritance | undefined;
    // Before the library is written, which a full disk may refuse.
    notifyUndoable(
      `Moved ${counted(moves.length, 'file')} (${formatBytes(bytesOf(moves))}) into “${SET_ASIDE_FOLDER}”. Once you miss nothing, delete that folder.`,
      () =>
        runJob({ name: 'Putting files back' }, (job) =>
          inTurn(job.signal, () => putBack(moves, inheritance, job)),
        ),
    );
    inheritance = await service.noteSetAside(plainly(moves));
  };
  await runJob({ name: 'Setting files aside', cancellable: true }, (job) =>
    inTurn(job.signal, () => moveAll(job)),
  );
  return stayed;
}

import pLimit from 'p-limit';
import type { Draft } from '../draft.ts';
import { ALBUMS, CORRECTED_DATES, SITES } from '../schema.ts';
import type { Store } from '../store.ts';
import type { View } from '../view.ts';
import type { Exchange, WorkFolder } from './folder.ts';
import { onHistory } from './record.ts';
import { amendSaving, noteSaved, type Saving, savingOf, WORK_FOLDER } from './saved.ts';

export interface WorkStatus extends Pick<Saving, 'changes' | 'last' | 'putOff' | 'unsavedSince'> {
  /** How many pieces have changed since work was last saved. */
  unsaved: number;
  folder?: FileSystemDirectoryHandle;
}

/** Work from before changes were counted has never been saved, for all that is known. */
function unsavedIn(view: View): number {
  const { changes, last } = savingOf(view);
  if (last) return changes - last.changes;
  const members = [...view.table(ALBUMS).entries()].reduce((sum, [, { photos }]) => sum + photos.length, 0);
  return Math.max(changes, savingOf(view).version > 0 ? 0 : members + view.table(CORRECTED_DATES).size);
}

/** Work that came before its photos finds them. */
export async function placeWork(draft: Draft): Promise<void> {
  if (!savingOf(draft).hasMerged) return;
  (await import('./merge.ts')).mergeCopies(draft, []);
  // The page is told only of the members that are there.
  for (const table of [ALBUMS, SITES]) draft.table<unknown>(table).touch();
}

/** Saving own work outside the browser. The code that merges is loaded when it is first needed. */
export function workCalls(store: Store) {
  const inTurn = pLimit(1);
  let current: WorkFolder | undefined;
  const chosenFolder = async () => (await store.handle(WORK_FOLDER)) as FileSystemDirectoryHandle | undefined;

  return {
    /** The listener hears whenever this tab changes own work. */
    watchWork: (listener: () => void) => onHistory(store.view, () => void listener()),

    async workStatus(): Promise<WorkStatus> {
      const status = await store.read((view) => ({ ...savingOf(view), unsaved: unsavedIn(view) }));
      return { ...status, folder: await chosenFolder() };
    },

    async workFile(): Promise<Blob> {
      const { workFileOf } = await import('./file.ts');
      return store.read(workFileOf);
    },

    /** `changes` is from the status before the file was made. */
    noteSaved: (to: 'file' | 'backup', changes: number) =>
      store.write((draft) => noteSaved(draft, to, changes)),
    putOffSaving: () => store.write((draft) => amendSaving(draft, { putOff: Date.now() })),

    setWorkFolder: (folder: FileSystemDirectoryHandle | undefined) =>
      inTurn(() => store.write((draft) => draft.setHandle(WORK_FOLDER, folder))),

    /** Reads and writes the work folder, if there is one. */
    exchangeWork: () =>
      inTurn(async (): Promise<Exchange | undefined> => {
        const { device } = await store.read(savingOf);
        const chosen = await chosenFolder();
        if (!chosen) return undefined;
        // A library that was cleared must read every file again.
        if (!device || !current || !(await current.chosen.isSameEntry(chosen)))
          current = new (await import('./folder.ts')).WorkFolder(store, chosen);
        return current.exchange();
      }),
  };
}

import pLimit from 'p-limit';
import type { Draft } from '../draft.ts';
import { ALBUMS, CORRECTED_DATES, SITES } from '../schema.ts';
import type { Store } from '../store.ts';
import type { View } from '../view.ts';
import type { Exchange } from './folder.ts';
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
      inTurn(() =>
        store.write((draft) => {
          const { device = crypto.randomUUID().slice(0, 13) } = savingOf(draft);
          draft.setHandle(WORK_FOLDER, folder);
          amendSaving(draft, { device, seen: undefined, written: undefined });
        }),
      ),

    /** Reads and writes the work folder, if there is one. */
    exchangeWork: () =>
      inTurn(async (): Promise<Exchange | undefined> => {
        const chosen = await chosenFolder();
        return chosen && (await import('./folder.ts')).exchange(store, chosen);
      }),
  };
}

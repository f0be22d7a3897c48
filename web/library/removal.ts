import { counted } from '../base/wording.ts';
import type { PhotoId } from '../catalogue/photo.ts';
import { isDiskFull } from '../store/failures.ts';
import { notify, reportFailure } from '../ui/notice.tsx';
import { notifyUndoable } from '../ui/undo.ts';
import { selection, service } from './connection.ts';

/** Resolves to how many of the photos are in the library afterwards, and says so if some are not. */
export async function bringBack(ids: PhotoId[]): Promise<number> {
  const back = await service.bringBack(ids);
  const lost = new Set(ids).size - back;
  if (lost > 0)
    notify({ text: `${counted(lost)} had been removed for good. Add the files again to get them back.` });
  return back;
}

/** The notice only saves a trip to Recently removed, which keeps the photos either way. */
export function offerUndo(removed: PhotoId[], onUndone?: () => void): void {
  notifyUndoable(`Moved ${counted(removed.length)} to Recently removed.`, () =>
    bringBack(removed).then(onUndone),
  );
}

export async function remove(ids: Iterable<PhotoId>, onUndone?: () => void): Promise<void> {
  const list = [...ids];
  try {
    const { removed, selected } = await service.remove(list);
    if (removed.length === 0) return;
    offerUndo(removed, () => {
      selection.add(selected);
      onUndone?.();
    });
  } catch (error) {
    if (!isDiskFull(error)) throw error;
    notify({
      text: `The browser’s storage is too full to keep ${counted(list.length)} in Recently removed.`,
      action: { name: 'Remove for good', run: () => service.removeForGood(list, true).catch(reportFailure) },
      lasting: true,
    });
  }
}

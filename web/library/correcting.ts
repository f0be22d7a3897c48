// What the user corrects in photos. Each act can be undone.
import { counted } from '../base/wording.ts';
import type { PhotoId } from '../catalogue/photo.ts';
import type { Correction } from '../store/correction-calls.ts';
import { notify } from '../ui/notice.tsx';
import { notifyUndoable } from '../ui/undo.ts';
import { service } from './connection.ts';
import { makeTurns } from './turning.ts';

function wordsFor({ quarters, rating, ...rest }: Correction, photos: string): string {
  if (quarters) return `Turned ${photos} to the ${quarters === 1 ? 'right' : 'left'}.`;
  if (rating === undefined || Object.keys(rest).length > 0) return `Changed the details of ${photos}.`;
  return rating > 0 ? `Gave ${photos} ${counted(rating, 'star')}.` : `Took the stars off ${photos}.`;
}

export async function correct(ids: PhotoId[], correction: Correction, onUndone?: () => void): Promise<void> {
  const changed = await service.correct(ids, correction);
  const count = correction.quarters ? changed.length : ids.length;
  const passedOver = count < ids.length ? 'Videos can’t be turned.' : '';
  if (count === 0) return notify({ text: passedOver });
  notifyUndoable(`${wordsFor(correction, counted(count))} ${passedOver}`.trim(), async () => {
    await service.uncorrect(changed);
    onUndone?.();
    await makeTurns();
  });
  await makeTurns();
}

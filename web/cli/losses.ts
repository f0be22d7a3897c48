import { counted, formatNumber } from '../base/wording.ts';
import type { ImportedFolder } from './import-folder.ts';

/** A disk that is not mounted, or a folder that can't be read, must not pass for photos that were deleted. */
export function checkLosses(
  { folder, isComplete }: ImportedFolder,
  { earlier, missing }: { earlier: number; missing: number },
): void {
  const isMost = missing > earlier / 2;
  if (!isMost && (isComplete || missing <= 0)) return;
  const doubt = isComplete ? '' : ', and a part of it could not be read';
  throw new Error(
    `${formatNumber(missing)} of the ${counted(earlier)} from last time ${missing === 1 ? 'is' : 'are'} missing from ${folder}${doubt}. Nothing was changed. If that is as it should be, add --force.`,
  );
}

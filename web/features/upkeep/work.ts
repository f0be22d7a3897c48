// Keeps own work outside the browser: in the work folder after each change, or in a file on request.
import { effect, signal } from '@preact/signals';
import { messageOf } from '../../base/errors.ts';
import { saveFile } from '../../jobs/save-file.ts';
import { databaseName, isRestoring, service } from '../../library/connection.ts';
import { workChanges } from '../../library/work-changes.ts';
import type { WorkStatus } from '../../store/work/calls.ts';
import type { Exchange } from '../../store/work/folder.ts';
import { notice, notify } from '../../ui/notice.tsx';

/** A run of changes is saved once. */
const SAVE_AFTER_MS = 400;
/** No browser tells a page that a folder has changed. */
const LOOK_EVERY_MS = 5000;
const EFFECTS_TOLD = 3;
const TO_WRITE = { mode: 'readwrite' } as const;

export const canKeepFolder = 'showDirectoryPicker' in window;

export const status = signal<WorkStatus | undefined>(undefined);
/** Why the work folder is not being written, if it is not. */
export const obstacle = signal<{ needsLeave: true } | { cause: string } | undefined>(undefined);
export const lastExchange = signal<Exchange | undefined>(undefined);

// Swedish writes dates as 2024-07-31.
export const today = (): string => new Date().toLocaleDateString('sv');

export async function refreshStatus(): Promise<WorkStatus> {
  status.value = await service.workStatus();
  return status.value;
}

function tell(effects: string[]): void {
  const told = effects
    .slice(0, EFFECTS_TOLD)
    .map((text) => text.replace(/^./, (first) => first.toLowerCase()));
  if (effects.length > EFFECTS_TOLD) told.push('more');
  notify({ text: `Work from the folder ${new Intl.ListFormat('en-GB').format(told)}.` });
}

async function exchange(): Promise<void> {
  const { folder } = await refreshStatus();
  if (!folder || (await folder.queryPermission(TO_WRITE)) !== 'granted') {
    obstacle.value = folder && { needsLeave: true };
    return;
  }
  try {
    // All tabs write the same two files.
    const result = await navigator.locks.request(`${databaseName} work`, () => service.exchangeWork());
    [lastExchange.value, obstacle.value] = [result, undefined];
    // It must not take the place of an offer to undo.
    if (result?.effects.length && !notice.peek()?.action) tell(result.effects);
  } catch (error) {
    const isAway = error instanceof Error && error.name === 'NotFoundError';
    obstacle.value = { cause: isAway ? 'It has been moved, or its drive is not there.' : messageOf(error) };
  }
  await refreshStatus();
}

let due: ReturnType<typeof setTimeout> | undefined;
let isExchanging = false;

/** A library that can't be read says so itself. */
async function exchangeQuietly(): Promise<void> {
  clearTimeout(due);
  due = undefined;
  if (isExchanging || isRestoring.peek()) return exchangeSoon();
  isExchanging = true;
  await exchange().catch(() => {});
  isExchanging = false;
}

function exchangeSoon(): void {
  due ??= setTimeout(exchangeQuietly, SAVE_AFTER_MS);
}

effect(() => {
  workChanges.value;
  exchangeSoon();
});
setInterval(
  () => status.peek()?.folder && !document.hidden && !isExchanging && exchangeSoon(),
  LOOK_EVERY_MS,
);
// On leaving, there may be no time to wait. On coming back, another tab or device may have been used.
document.addEventListener(
  'visibilitychange',
  () => (status.peek()?.folder || !document.hidden) && exchangeQuietly(),
);

export async function chooseFolder(): Promise<void> {
  const folder = await showDirectoryPicker({ id: 'work', startIn: 'pictures', ...TO_WRITE });
  await service.setWorkFolder(folder);
  await exchange();
}

export async function allowFolder(): Promise<void> {
  await status.peek()?.folder?.requestPermission(TO_WRITE);
  await exchange();
}

export async function leaveFolder(): Promise<void> {
  await service.setWorkFolder(undefined);
  lastExchange.value = undefined;
  await exchange();
}

/** On a full disk the work is saved all the same. */
export async function noteSaved(to: 'file' | 'backup', changes: number): Promise<void> {
  await service.noteSaved(to, changes).catch(() => {});
  await refreshStatus();
}

export async function saveWorkFile(): Promise<void> {
  const name = `My work ${today()}.huetrail`;
  const { changes } = await service.workStatus();
  await saveFile(name, await service.workFile());
  await noteSaved('file', changes);
  notify({
    text: `Sent “${name}” to your downloads. Keep it with your photos, and restore it under Library.`,
  });
}

export async function putOffSaving(): Promise<void> {
  await service.putOffSaving();
  await refreshStatus();
}

// Gives stored pictures the turns that are due, whether the user made them here, undid them or brought them along.
import { effect } from '@preact/signals';
import pLimit from 'p-limit';
import { runJob } from '../jobs/registry.ts';
import { inWorker } from '../jobs/worker.ts';
import type { Deriving } from '../media/derive.worker.ts';
import { revision, service } from './connection.ts';
import { workChanges } from './work-changes.ts';

const PHOTOS_PER_WRITE = 64;
const LOOK_AFTER_MS = 300;

const inTurn = pLimit(1);

async function turnAll(): Promise<void> {
  const due = await service.turnsToMake();
  if (due.length === 0) return;
  const turn = (report?: (done: number) => void) => {
    const worker = new Worker(new URL('../media/derive.worker.ts', import.meta.url), { type: 'module' });
    return inWorker<Deriving, void>(worker, undefined, async (api) => {
      for (let done = 0; done < due.length; done += PHOTOS_PER_WRITE) {
        report?.(done);
        const some = due.slice(done, done + PHOTOS_PER_WRITE);
        const thumbnails = await service.pictures(
          'thumbnail',
          some.map(({ id }) => id),
        );
        const turned = some.map(async ({ size, ...rest }, at) => {
          // A damaged thumbnail stays as it is.
          const picture =
            thumbnails[at] && (await api.turn(thumbnails[at], rest.quarters, size).catch(() => {}));
          return picture ? [{ ...rest, picture }] : [];
        });
        await service.putTurned((await Promise.all(turned)).flat());
      }
    });
  };
  if (due.length <= PHOTOS_PER_WRITE) return turn();
  await runJob({ name: 'Turning' }, ({ report }) => turn((done) => report({ done, total: due.length })));
}

export const makeTurns = (): Promise<void> => inTurn(turnAll);

/** A turn may come with a merge, or before its photo, and a file that is read again has lost it. */
export function keepTurning(): void {
  effect(() => {
    workChanges.value;
    revision.value;
    // On a full disk it stays due.
    const timer = setTimeout(() => makeTurns().catch(() => {}), LOOK_AFTER_MS);
    return () => clearTimeout(timer);
  });
}

// One run at a time writes to a place, and what it has not finished waits in a folder of its own.
import { randomUUID } from 'node:crypto';
import { existsSync, lstatSync, mkdirSync, readdirSync, rmdirSync, rmSync, utimesSync } from 'node:fs';
import { hostname } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { crc32 } from 'node:zlib';
import { onDisk } from './names.ts';
import { checkWritable, inWords } from './paths.ts';

export const WAITING = '.huetrail-unfinished';
/** A process of another machine can't be asked, and a number may be used again, so a run shows signs of life. */
const PULSE_MS = { every: 5000, missed: 120_000 };
/** Two runs that start together both step back, and then one is the first to try again. */
const TRIES = { count: 4, withinMs: 100 };
const THIS_MACHINE = String(crc32(hostname()));

function isRunning(processId: number): boolean {
  try {
    return processId > 0 && process.kill(processId, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

const ofThisProcess = new Set<string>();
const remove = (path: string) => rmSync(onDisk(path), { recursive: true, force: true });

function isAlive(waiting: string, name: string): boolean {
  const [, machine, processId] = name.split('-');
  const stats = lstatSync(onDisk(join(waiting, name)), { throwIfNoEntry: false });
  if (!processId || !stats) return false;
  if (machine === THIS_MACHINE && Number(processId) === process.pid) return ofThisProcess.has(name);
  const hasPulse = Date.now() - stats.mtimeMs < PULSE_MS.missed;
  return hasPulse && (machine !== THIS_MACHINE || isRunning(Number(processId)));
}

/** A run shows itself before it looks for others, so of any two at least one sees the other. */
function isAlone(waiting: string, own: string): boolean {
  if (lstatSync(onDisk(waiting), { throwIfNoEntry: false })?.isDirectory() === false) remove(waiting);
  mkdirSync(onDisk(join(waiting, own)), { recursive: true });
  const others = readdirSync(onDisk(waiting)).filter((name) => name !== own);
  const alive = others.filter((name) => isAlive(waiting, name));
  for (const name of others) if (!alive.includes(name)) remove(join(waiting, name));
  return !alive.some((name) => name.split('-')[0] === own.split('-')[0]);
}

/**
 * Runs `work` while no other run writes to `file` in this folder, or with "" to the folder itself. It is given
 * an empty folder on the same disk. What killed runs have left is removed first.
 */
export async function inTurn<Result>(
  folder: string,
  file: string,
  work: (scratch: string) => Promise<Result>,
): Promise<Result> {
  checkWritable(folder);
  const place = join(folder, file);
  const waiting = join(folder, WAITING);
  const own = [crc32(file), THIS_MACHINE, process.pid, randomUUID().slice(0, 8)].join('-');
  const scratch = join(waiting, own);
  const made = [waiting];
  for (let above = folder; !existsSync(onDisk(above)); above = dirname(above)) made.push(above);
  const pulse = setInterval(
    () => quietly(() => utimesSync(onDisk(scratch), new Date(), new Date())),
    PULSE_MS.every,
  );
  ofThisProcess.add(own);
  try {
    for (let tries = 1; !isAlone(waiting, own); tries++) {
      remove(scratch);
      if (tries === TRIES.count)
        throw new Error(`Another run is writing to ${place}. If none is, delete ${waiting}.`);
      await delay(Math.random() * TRIES.withinMs);
    }
    return await work(scratch);
  } catch (error) {
    throw inWords(error, `${place} could not be written`);
  } finally {
    clearInterval(pulse);
    ofThisProcess.delete(own);
    quietly(() => remove(scratch));
    // Each goes only if it is empty.
    for (const path of made) quietly(() => rmdirSync(onDisk(path)));
  }
}

function quietly(act: () => void): void {
  try {
    act();
  } catch {
    // The next run tidies up.
  }
}

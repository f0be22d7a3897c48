// A video opened, and the order of trust among its dates.
import type { Facts } from '../../catalogue/photo.ts';
import { parseDate } from '../facts/dates.ts';
import { factsOf } from '../facts/file-facts.ts';
import { type Dated, hasTime, instantOf, MINUTE_MS, timeAt, WIDEST_OFFSET } from '../facts/zones.ts';
import { check, imaging } from '../imaging.ts';
import { isRefusal } from '../refusal.ts';
import { openAvi } from './avi.ts';
import { CONTAINER_BYTES, containerOf } from './container.ts';
import { openDemuxed } from './demuxed.ts';
import type { Footage, Notes } from './footage.ts';
import { damaged, Ranges } from './ranges.ts';

/** Enough for the index of a film of many hours, and for its frames. */
const ALLOWANCE = 64 << 20;
const MAX_SIDE = 1 << 15;
/** Every zone's offset is a multiple of this, in minutes. */
const OFFSET_STEP = 15;
/** Clocks that start at 1904 or 1970 show such a year for a while, and no file of these kinds is older. */
const FIRST_YEAR = '1980';

/** Gives nothing where the file has only sound. Throws a `Refusal` for one that can't be read. */
export async function withFootage<Value>(
  file: Blob,
  use: (footage: Footage, ranges: Ranges) => Promise<Value>,
): Promise<Value | undefined> {
  const ranges = new Ranges(file, ALLOWANCE);
  const container = containerOf(await ranges.read(0, CONTAINER_BYTES));
  if (!container) throw damaged();
  const footage = await (container === 'avi' ? openAvi(ranges) : openDemuxed(ranges, container)).catch(
    (error) => {
      throw isRefusal(error) ? error : damaged(error);
    },
  );
  if (!footage) return undefined;
  try {
    const { width, height } = footage.size;
    const isSound = [width, height].every((side) => Number.isInteger(side) && side >= 1 && side <= MAX_SIDE);
    if (!isSound || !(footage.video.seconds >= 0 && footage.video.seconds < 2 ** 31)) throw damaged();
    check(imaging.sizeFault(footage.size));
    return await use(footage, ranges);
  } finally {
    footage.close();
  }
}

/** Android names a clip by the local time of its start, and notes the instant of its start or its end. */
function offsetByName(named: Dated, instant: number, seconds: number): number | undefined {
  if (!hasTime(named.taken) || named.offsetFrom) return undefined;
  return [instant, instant - 1000 * seconds]
    .map((start) => (instantOf(named) - start) / MINUTE_MS)
    .flatMap((minutes) => {
      const offset = Math.round(minutes / OFFSET_STEP) * OFFSET_STEP + 0;
      return Math.abs(minutes - offset) <= 1 && Math.abs(offset) <= WIDEST_OFFSET ? offset : [];
    })[0];
}

/** The container's own time counts where no device wrote a local one. */
function containerDate(written: Dated, { instant, offset }: Notes, seconds: number): Dated | undefined {
  if (written.taken && written.takenFrom !== 'name') return undefined;
  if (instant === undefined || Number.isNaN(new Date(instant).getTime())) return undefined;
  const inUtc = timeAt(instant, 0);
  if (inUtc.taken < FIRST_YEAR || parseDate(inUtc.taken) !== inUtc.taken) return undefined;
  const known = offset ?? offsetByName(written, instant, seconds);
  return known === undefined
    ? { ...inUtc, takenFrom: 'exif', offsetFrom: 'utc' }
    : { ...timeAt(instant, known), takenFrom: 'exif' };
}

export function factsOfFootage({ video, notes, size }: Footage, name: string): Facts {
  const {
    taken,
    takenFrom,
    offset,
    offsetFrom,
    crop: _,
    faces: __,
    ...facts
  } = factsOf(notes.statements, name);
  const written = { taken, takenFrom, offset, offsetFrom };
  const date = Object.entries(containerDate(written, notes, video.seconds) ?? written);
  return {
    ...size,
    ...facts,
    ...Object.fromEntries(date.filter(([, value]) => value !== undefined)),
    ...(notes.liveId && { liveId: notes.liveId }),
    video: { ...video, seconds: Math.round(video.seconds * 1000) / 1000 },
  };
}

/** What a video says of itself, without decoding a frame. `loadImaging` must have resolved. */
export const readClipFacts = (file: Blob, name: string): Promise<Facts | undefined> =>
  withFootage(file, async (footage) => factsOfFootage(footage, name));

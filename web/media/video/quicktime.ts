// What mediabunny passes over in MP4, MOV and 3GP: the length after a trim, and a camera's own notes.
import type { Statement } from '../facts/statement.ts';
import { readTags } from '../facts/tags.ts';
import { readXmp } from '../facts/xmp.ts';
import type { Bytes } from '../imaging.ts';
import { latin1 } from './container.ts';
import type { Footage } from './footage.ts';
import { sonyStatement } from './makers.ts';
import { damaged, type Ranges, viewOf } from './ranges.ts';

/** From 1904, when its clock starts, to 1970. */
const EPOCH_SECONDS = 2_082_844_800;
/** A fragmented film has thousands, and its facts come before them. */
const MAX_TOP_BOXES = 32;
const MAX_NOTE_BYTES = 1 << 20;
const USUAL_SPEED = 0x10000;
const XMP_UUID = '\xbez\xcf\xcb';

interface Box {
  type: string;
  /** Of its content. */
  start: number;
  length: number;
}

export interface Movie extends Pick<Footage, 'data'> {
  /** Absent where only the fragments tell. */
  seconds?: number;
  instant?: number;
  statements: Statement[];
  /** By track: where its trim ends, and whether it plays several parts, or one at another speed. */
  edits: Map<number, { seconds?: number; isSpliced: boolean }>;
}

/** `head` is the box's start, which lies `at` in something that ends at `end`. */
function boxAt(head: Bytes, at: number, end: number): Box | undefined {
  if (head.length < 8) return undefined;
  const stated = viewOf(head).getUint32(0);
  const isLong = stated === 1 && head.length >= 16;
  const [size, skip] = isLong ? [Number(viewOf(head).getBigUint64(8)), 16] : [stated || end - at, 8];
  return size < skip
    ? undefined
    : { type: latin1(head.subarray(4, 8)), start: at + skip, length: size - skip };
}

/** The contents of all boxes at this path. */
function boxesIn(bytes: Bytes, wanted: string, ...deeper: string[]): Bytes[] {
  const found: Bytes[] = [];
  for (let at = 0; ; ) {
    const box = boxAt(bytes.subarray(at, at + 16), at, bytes.length);
    if (!box) break;
    at = box.start + box.length;
    if (box.type === wanted) found.push(bytes.subarray(box.start, at));
  }
  const [next, ...rest] = deeper;
  return next ? found.flatMap((content) => boxesIn(content, next, ...rest)) : found;
}

/** Version 1 of a box has eight bytes where version 0 has four. */
const wordAt = (box: Bytes, at: number): number =>
  box[0] === 1 ? Number(viewOf(box).getBigUint64(at)) : viewOf(box).getUint32(at);

/** How long the track's edits play, or nothing if it has none. */
function editedLength(track: Bytes): number | undefined {
  const [list] = boxesIn(track, 'edts', 'elst');
  if (!list) return undefined;
  let sum = 0;
  for (let at = 8, step = list[0] === 1 ? 20 : 12; at + step <= list.length; at += step)
    sum += wordAt(list, at);
  return sum || undefined;
}

/** An entry holds a length, a time in the track or -1 for a pause, and a speed. */
function isSpliced(track: Bytes): boolean {
  const [list = new Uint8Array()] = boxesIn(track, 'edts', 'elst');
  const speeds: number[] = [];
  for (let at = 8, word = list[0] === 1 ? 8 : 4; at + 2 * word + 4 <= list.length; at += 2 * word + 4)
    if (viewOf(list).getInt32(at + word) >= 0) speeds.push(viewOf(list).getUint32(at + 2 * word));
  return speeds.length > 1 || speeds.some((speed) => speed !== USUAL_SPEED);
}

function editsIn(movie: Bytes, unitsPerSecond: number): Movie['edits'] {
  const edits: Movie['edits'] = new Map();
  for (const track of boxesIn(movie, 'trak')) {
    const [[header], length] = [boxesIn(track, 'tkhd'), editedLength(track)];
    if (!header || header.length < 24) continue;
    const id = viewOf(header).getUint32(header[0] === 1 ? 20 : 12);
    edits.set(id, { seconds: length && length / unitsPerSecond, isSpliced: isSpliced(track) });
  }
  return edits;
}

function timesIn(movie: Bytes): Pick<Movie, 'seconds' | 'instant' | 'edits'> {
  const [header] = boxesIn(movie, 'mvhd');
  if (!header) throw damaged();
  const scaleAt = header[0] === 1 ? 20 : 12;
  const stated = wordAt(header, scaleAt + 4);
  const edited = boxesIn(movie, 'trak').reduce((most, it) => Math.max(most, editedLength(it) ?? stated), 0);
  const seconds = Math.min(stated, edited) / viewOf(header).getUint32(scaleAt);
  const made = wordAt(header, 4);
  return {
    ...(seconds > 0 && Number.isFinite(seconds) && boxesIn(movie, 'mvex').length === 0 && { seconds }),
    edits: editsIn(movie, viewOf(header).getUint32(scaleAt)),
    // Some programs count from 1970 all the same.
    ...(made > 0 && { instant: 1000 * (made >= EPOCH_SECONDS ? made - EPOCH_SECONDS : made) }),
  };
}

/** Canon, Panasonic, Fujifilm and others keep a JPEG with EXIF among their notes. */
function exifIn(notes: Bytes): Statement[] {
  const at = latin1(notes.subarray(0, MAX_NOTE_BYTES)).search(/Exif\0\0(II\*\0|MM\0\*)/);
  return at < 0 ? [] : readTags(notes.subarray(at + 6));
}

/** Throws where the file ends before its pictures or their index do. */
export async function readMovie(ranges: Ranges): Promise<Movie> {
  const movie: Movie = { statements: [], edits: new Map() };
  let index: Bytes | undefined;
  for (let at = 0, count = 0; at < ranges.size && count < MAX_TOP_BOXES; count++) {
    const box = boxAt(await ranges.read(at, 16), at, ranges.size);
    if (!box) break;
    const { type, start, length } = box;
    at = start + length;
    // A maker's trailer may follow the last box.
    if (at > ranges.size && ['moov', 'mdat', 'moof'].includes(type)) throw damaged();
    if (type === 'mdat' && length > (movie.data?.length ?? 0)) movie.data = { start, length };
    if (type === 'moov') index ??= await ranges.read(start, length);
    if (!['uuid', 'meta'].includes(type) || length > MAX_NOTE_BYTES) continue;
    const note = await ranges.read(start, length);
    if (type === 'meta') movie.statements.push(sonyStatement(latin1(note)));
    else if (latin1(note.subarray(0, 4)) === XMP_UUID) movie.statements.push(readXmp(note.subarray(16)));
  }
  if (!index) throw damaged();
  movie.statements = [
    ...boxesIn(index, 'udta').flatMap(exifIn),
    ...movie.statements,
    ...boxesIn(index, 'udta', 'XMP_').map(readXmp),
  ];
  return { ...movie, ...timesIn(index) };
}

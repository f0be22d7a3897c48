// The order of trust among the things that a file says of itself.
import type { ImageFile, Size } from '#wasm/imaging';
import type { Facts } from '../../catalogue/photo.ts';
import { onFirstNeed } from '../imaging.ts';
import { mostTrusted } from './dates.ts';
import { dateInName, isInScreenshotsFolder, namedAsScreenshot } from './file-name.ts';
import { keywordFacts } from './keywords.ts';
import type { Statement } from './statement.ts';
import { readTags } from './tags.ts';
import { distinctPeople } from './texts.ts';
import { readXmp } from './xmp.ts';
import type { Dated } from './zones.ts';

const TRUST: Statement['from'][] = ['exif', 'xmp', 'iptc'];
const WRITING_TRUST: Statement['from'][] = ['xmp', 'iptc', 'exif'];
/** Firmware is named by numbers and capitals, bar these words. An editor's name has small letters. */
const FIRMWARE_WORDS = /firmware|version|digital|camera|ver/gi;

const loadBrotli = onFirstNeed('JPEG XL reader', async () => (await import('./brotli.ts')).loadBrotli());

/** The most trusted first. */
export async function statementsOf(file: ImageFile): Promise<Statement[]> {
  const unpack = file.blocks().some(({ kind }) => kind.startsWith('packed')) ? await loadBrotli() : undefined;
  const statements = file.blocks().flatMap(({ kind, bytes }) => {
    const block = unpack && kind.startsWith('packed') ? unpack(bytes) : bytes;
    if (kind.endsWith('xmp')) return readXmp(block);
    // JPEG XL begins its EXIF with the distance to the TIFF header, in four bytes.
    return readTags(kind === 'tags' ? block : block.subarray(4 + (block[3] ?? 0)));
  });
  return TRUST.flatMap((origin) => statements.filter(({ from }) => from === origin));
}

const firstOf = <Name extends keyof Statement>(
  statements: Statement[],
  name: Name,
): Statement[Name] | undefined => statements.find((statement) => statement[name] !== undefined)?.[name];

function dateOf(statements: Statement[], path: string): Dated | undefined {
  const written = [
    ...statements.map(({ taken, offset, from }) => ({ taken, offset, takenFrom: from })),
    ...statements.map((it) => ({ taken: it.digitised, offset: it.digitisedOffset, takenFrom: it.from })),
  ];
  const first = mostTrusted(written);
  if (!first) return dateInName(path);
  const { taken, takenFrom } = first;
  // Only EXIF's offset of 0 can be believed. Elsewhere it marks UTC, or a zone that the program did not know.
  const isLocal = (it: Dated) => it.offset !== undefined && (it.offset !== 0 || it.takenFrom === 'exif');
  const offset = written.find((it) => it.taken === taken && isLocal(it))?.offset;
  if (offset !== undefined) return { taken, takenFrom, offset };
  return {
    taken,
    takenFrom,
    ...(first.offset === 0 && takenFrom === 'xmp' && { offset: 0, offsetFrom: 'utc' }),
  };
}

/** Programs that edit these write XMP, and may leave behind what stood in IPTC and EXIF. */
function writtenIn(statements: Statement[]): Pick<Facts, 'title' | 'caption' | 'people' | 'faces' | 'place'> {
  const latest = WRITING_TRUST.flatMap((origin) => statements.filter(({ from }) => from === origin));
  const title = firstOf(latest, 'title') ?? firstOf(latest, 'headline');
  // Windows writes a title as the description too.
  const caption = [...latest.map((it) => it.caption), ...latest.map((it) => it.comment)].find(
    (text) => text && text !== title,
  );
  const people = distinctPeople(latest.flatMap((statement) => statement.people ?? []));
  const [faces, place] = [firstOf(latest, 'faces'), firstOf(latest, 'place')];
  return {
    ...(title && { title }),
    ...(caption && { caption }),
    ...(people && { people }),
    ...(faces && { faces }),
    ...(place && { place }),
  };
}

export function factsOf(statements: Statement[], path: string): Omit<Facts, 'width' | 'height'> {
  const camera = firstOf(statements, 'camera');
  const millisecond = firstOf(statements, 'millisecond');
  const position = firstOf(statements, 'position');
  const crop = firstOf(statements, 'crop');
  const liveId = firstOf(statements, 'liveId');
  // Programs that rate photos write XMP, and leave behind what the camera wrote in EXIF.
  const rating = firstOf(statements.toReversed(), 'rating');
  const keywords = keywordFacts(statements.flatMap((statement) => statement.keywords ?? []));
  const isScreenshot =
    namedAsScreenshot(path) ||
    statements.some((statement) => statement.isScreenshot) ||
    (!camera && isInScreenshotsFolder(path));
  return {
    ...dateOf(statements, path),
    ...(millisecond ? { millisecond } : {}),
    ...(camera && { camera }),
    ...(position && { position }),
    ...(crop && { crop }),
    ...(liveId && { liveId }),
    ...(rating ? { rating } : {}),
    ...(keywords.keywords?.length ? keywords : {}),
    ...writtenIn(statements),
    ...(isScreenshot && { isScreenshot }),
    ...(statements.some(({ isBracketed }) => isBracketed) && { isBracketed: true }),
  };
}

const sidesOf = ({ width, height }: Size): string => `${Math.max(width, height)} ${Math.min(width, height)}`;

/** Whether the file names its camera and shows no sign that any program has written it since. */
export function isStraightFromCamera(statements: Statement[], size: Size): boolean {
  const taken = firstOf(statements, 'taken');
  const showsEdit = (statement: Statement) =>
    statement.hasEditHistory ||
    (statement.modified && statement.modified !== taken) ||
    (statement.size && sidesOf(statement.size) !== sidesOf(size)) ||
    /GIMP|\p{Ll}{3}/u.test(statement.software?.replace(FIRMWARE_WORDS, '') ?? '');
  return firstOf(statements, 'camera') !== undefined && !statements.some(showsEdit);
}

/** Whether the picture stands on end against the size in its EXIF: a converter turned it and kept the old tags. */
export function wasTurnedSince(statements: Statement[], size: Size): boolean {
  const stated = firstOf(statements, 'size');
  return stated !== undefined && (stated.width - stated.height) * (size.width - size.height) < 0;
}

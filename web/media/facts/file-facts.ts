// The order of trust among the things that a file says of itself.
import type { ImageFile, Size } from '#wasm/imaging';
import type { Facts } from '../../catalogue/photo.ts';
import { onFirstNeed } from '../imaging.ts';
import { mostTrusted } from './dates.ts';
import { dateInName, isInScreenshotsFolder, namedAsScreenshot } from './file-name.ts';
import { keywordFacts } from './keywords.ts';
import type { Statement } from './statement.ts';
import { readTags } from './tags.ts';
import { readXmp } from './xmp.ts';

const TRUST: Statement['from'][] = ['exif', 'xmp', 'iptc'];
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

function dateOf(statements: Statement[], path: string): Pick<Facts, 'taken' | 'takenFrom'> | undefined {
  const written = (['taken', 'digitised'] as const).flatMap((name) =>
    statements.map((statement) => ({ taken: statement[name], takenFrom: statement.from })),
  );
  return mostTrusted(written) ?? mostTrusted([{ taken: dateInName(path), takenFrom: 'name' as const }]);
}

export function factsOf(statements: Statement[], path: string): Omit<Facts, 'width' | 'height'> {
  const camera = firstOf(statements, 'camera');
  const millisecond = firstOf(statements, 'millisecond');
  const position = firstOf(statements, 'position');
  const crop = firstOf(statements, 'crop');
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
    ...(rating ? { rating } : {}),
    ...(keywords.keywords?.length ? keywords : {}),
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

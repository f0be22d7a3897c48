// What a path alone tells. Whether a file is a photo, and of what format, is told by its content.
import { fileNameOf, folderOf, type Location, type Photo } from '../catalogue/photo.ts';

const ending = (extensions: string): RegExp => new RegExp(`\\.(${extensions.replaceAll(' ', '|')})$`, 'i');

export const RAW =
  '3fr arw cr2 cr3 crw dcr dng erf iiq kdc mef mos mrw nef nrw orf pef raf raw rw2 rwl sr2 srf srw x3f';
const RAW_NAME = ending(RAW);
const PICTURE_NAME = ending(`jpg jpeg jpe jfif mpo png gif bmp webp avif heic heif hif tif tiff jxl ${RAW}`);
const VIDEO_NAME = ending('3g2 3gp avi flv lrv m2ts m4v mkv mov mp mp4 mpeg mpg mts vob webm wmv');
/** Not ".mts", which is also TypeScript. */
const SURE_VIDEO_NAME = ending('3gp avi m2ts m4v mkv mov mp4 webm');
const OTHER_ARCHIVE_NAME = ending('tgz tar tar\\.gz 7z rar');
/** What macOS keeps beside a file, and a camera's thumbnail of a clip. Both would pass for pictures. */
const CLUTTER = /(^|\/)(\._[^/]*|\.DS_Store)$|\.thm$/i;

export const isClutter = (path: string): boolean => CLUTTER.test(path);
export const liesInAppleExport = (path: string): boolean => /icloud photos part \d+ of \d+/i.test(path);
export const liesInTakeout = (path: string): boolean => /takeout|google (ph|f)oto/i.test(path);
export const namedAsPicture = (path: string): boolean => PICTURE_NAME.test(path);
export const namedAsRaw = (path: string): boolean => RAW_NAME.test(path);
export const namedAsVideo = (path: string): boolean => VIDEO_NAME.test(path);
/** As the moving half of a Live Photo may be. */
export const namedAsClip = (path: string): boolean => /\.(mov|mp4|mp)$/i.test(path);
/** By name, since office documents and e-books are ZIP files inside too. */
export const namedAsArchive = (path: string): boolean => /\.zip$/i.test(path);

/** What the files of one shot share: "pxl_01" for "PXL_01.RAW-01.COVER.jpg" and "PXL_01.RAW-02.ORIGINAL.dng". */
export const stemOf = (path: string): string =>
  fileNameOf(path)
    .toLowerCase()
    .replace(/(\.raw-\d+\..*|\.[^.]*)$/, '');

/** The same for a Live Photo's halves: "IMG_1.HEIC" and "IMG_1_HEVC.MOV", "PXL_1.MP.jpg" and "PXL_1.MP". */
export const liveStemOf = (path: string): string =>
  stemOf(path.normalize()).replace(/(_hevc|\.mp)(?=(\(\d+\))?$)/, '');

export const liveStemWithFolder = (path: string): string => `${folderOf(path)}/${liveStemOf(path)}`;

/** Why a file that is no picture deserves a word, if its name promises photos. */
export function disappointment(path: string, size: number): string | undefined {
  if (namedAsPicture(path)) return size === 0 ? 'The file is empty.' : 'Its content is not a picture.';
  if (SURE_VIDEO_NAME.test(path)) return size === 0 ? 'The file is empty.' : 'Its content is not a video.';
  if (path.endsWith('.icloud') && namedAsPicture(path.slice(0, -'.icloud'.length)))
    return 'The photo is in iCloud only. Download it first.';
  if (namedAsArchive(path)) return 'It is an archive within an archive. Unpack the outer one first.';
  return OTHER_ARCHIVE_NAME.test(path) ? 'Only ZIP archives are read. Unpack this one first.' : undefined;
}

/** "IMG_20240731_1805.jpg", "Screenshot 2024-07-31.png"; failing that, Takeout's "Photos from 2024". */
const DAY_IN_NAME = /(?<![a-z\d])((?:19|20)\d\d)-?(0[1-9]|1[0-2])-?([0-2]\d|3[01])(?![a-z\d])/i;
const YEAR_FOLDER = /(?:\/|\s)((?:19|20)\d\d)\/[^/]*$/;

/** When a photo was likely taken, before reading it. Copying and exporting give files a later time. */
export function likelyTime({ path, modified }: Location): number {
  const [, year, month = 12, day = 31] = DAY_IN_NAME.exec(fileNameOf(path)) ?? YEAR_FOLDER.exec(path) ?? [];
  return year ? Math.min(modified, Date.UTC(Number(year), Number(month) - 1, Number(day) + 1)) : modified;
}

export const isRaw = ({ path }: Location): boolean => namedAsRaw(path);

/** A RAW file that is filed with the JPEG or HEIC of its shot. */
export const isRawPartner = ({ locations }: Photo, location: Location): boolean =>
  isRaw(location) && locations.some((other) => !isRaw(other) && !other.isClip);

/** Such a RAW file, or a Live Photo's clip: a file that does not speak for its photo. */
export const isPartner = (photo: Photo, location: Location): boolean =>
  location.isClip ?? isRawPartner(photo, location);

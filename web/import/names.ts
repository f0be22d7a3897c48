// What a path alone tells. Whether a file is a photo, and of what format, is told by its content.
import { fileNameOf } from '../catalogue/photo.ts';

const ending = (extensions: string): RegExp => new RegExp(`\\.(${extensions.replaceAll(' ', '|')})$`, 'i');

const RAW =
  '3fr arw cr2 cr3 crw dcr dng erf iiq kdc mef mos mrw nef nrw orf pef raf raw rw2 rwl sr2 srf srw x3f';
const RAW_NAME = ending(RAW);
const PICTURE_NAME = ending(`jpg jpeg jpe jfif mpo png gif bmp webp avif heic heif hif tif tiff jxl ${RAW}`);
const VIDEO_NAME = ending('3g2 3gp avi flv lrv m2ts m4v mkv mov mp mp4 mpeg mpg mts vob webm wmv');
const SIDECAR_NAME = ending('json xmp aae thm');
/** Where systems and network drives keep their own small copies of photos. */
const SYSTEM_PATH =
  /(^|\/)(\._[^/]*$|\.DS_Store$|(@eaDir|\.?@__thumb|\.thumbnails|\.AppleDouble|__MACOSX)\/)/;

export const isClutter = (path: string): boolean => SIDECAR_NAME.test(path) || SYSTEM_PATH.test(path);
export const namedAsPicture = (path: string): boolean => PICTURE_NAME.test(path);
export const namedAsRaw = (path: string): boolean => RAW_NAME.test(path);
export const namedAsVideo = (path: string): boolean => VIDEO_NAME.test(path);
/** By name, since office documents and e-books are ZIP files inside too. */
export const namedAsArchive = (path: string): boolean => /\.zip$/i.test(path);

/** What the files of one shot share: "pxl_01" for "PXL_01.RAW-01.COVER.jpg" and "PXL_01.RAW-02.ORIGINAL.dng". */
export const stemOf = (path: string): string =>
  fileNameOf(path)
    .toLowerCase()
    .replace(/(\.raw-\d+\..*|\.[^.]*)$/, '');

// The one rule on which files stay out of a library, as far as paths tell. The folder that the user added is
// never judged itself, so adding a bin by itself takes it in.
import { fileNameOf, folderOf } from '../catalogue/photo.ts';
import type { KeptOut } from './kept-out-reasons.ts';

export type { KeptOut };

/** Where `huetrail set-aside` moves spare copies. */
export const SET_ASIDE_FOLDER = 'Set aside by Huetrail';

const folderNamed = (...names: string[]): RegExp => new RegExp(`/(${names.join('|')})/`, 'iu');
const listed = (names: string): string => names.replaceAll(', ', '|');

const BINS = listed(
  'trash, recycle bin, recently deleted, deleted items, papierkorb, zuletzt gelöscht, corbeille, ' +
    'supprimés récemment, papelera, cestino, prullenbak, prullenmand, lixeira, lixo, kosz, koš, kôš, kuka, ' +
    'papperskorg(en)?, papirkurv(en)?, roskakori, çöp kutusu, coș de gunoi, κάδος, корзина, кошик, ゴミ箱, ' +
    '回收站, 垃圾桶, 휴지통, thùng rác',
);
const LOCKED_FOLDERS = listed(
  'locked folder, gesperrter ordner, dossier verrouillé, carpeta (bloqueada|privada), cartella protetta, ' +
    'vergrendelde map, pasta (trancada|bloqueada), folder zablokowany, uzamčená složka, låst mapp, ' +
    'låst mappe, lukittu kansio, zárolt mappa, kilitli klasör, личная папка, заблокированная папка, ' +
    'ロックされたフォルダ, 已锁定的文件夹, 已上鎖的資料夾, 잠긴 폴더',
);
const inTakeout = (names: string): RegExp =>
  new RegExp(`(takeout|google.(ph|f)oto)[^/]*/(.*/)?(${names})/`, 'iu');

/** The first that fits gives the reason. */
const RULES: [KeptOut, RegExp][] = [
  [
    'bin',
    folderNamed(
      BINS,
      SET_ASIDE_FOLDER,
      '[.#@$]?recycle([ ._-]?bin|r)?',
      '\\.(d?trash(es|-\\d+)?|deleted)',
      'files_trashbin|network trash folder',
    ),
  ],
  ['bin', inTakeout('bin')],
  ['locked', inTakeout(LOCKED_FOLDERS)],
  [
    'snapshot',
    folderNamed(
      '[.#@~]snapshots?|@recently-snapshot|@sharesnap|@gmt-[\\d.-]+|\\.zfs',
      '\\.stversions|\\.picasaoriginals|files_versions|system volume information',
    ),
  ],
  [
    'previews',
    folderNamed(
      '@eaDir|\\.?@__thumb|\\.thumbnails|\\.AppleDouble|__MACOSX',
      'M4ROOT/THMBNL|MISC/THM|PhotoData/Thumbnails|CaptureOne/Cache|[^/]*\\.lrdata',
    ),
  ],
  ['previews', /\.(photos?|ap)library\/(?!originals\/|masters\/)[^/]/i],
  ['site', folderNamed('huetrail-site( ?\\(\\d+\\)|[ -]\\d+)?(\\.zip)?')],
  ['hidden', /\/\.(?!\.?\/)[^/]*\//],
];

const MARKERS = new Map<string, KeptOut>([
  ['.nomedia', 'nomedia'],
  ['.huetrail-site', 'site'],
]);
const ADDED_BIN = new RegExp(`^(bin|${BINS}|${LOCKED_FOLDERS})( \\(\\d+\\))?/`, 'iu');

/** The folder's path has no slash at its end. */
export function whyFolderIsKeptOut(folder: string): KeptOut | undefined {
  const path = `${folder.normalize()}/`;
  return RULES.find(([, pattern]) => pattern.test(path))?.[0];
}

/** A folder that holds a file of this name stays out with all that is in it. */
export const whyMarkerKeepsOut = (name: string): KeptOut | undefined => MARKERS.get(name.toLowerCase());

/** By its own name. "...and so.jpg" is not meant to hide, and what iCloud leaves in a file's place is reported. */
export function whyFileIsKeptOut(path: string): KeptOut | undefined {
  const name = fileNameOf(path);
  if (name === path || !/^\.[^.]/.test(name) || name.endsWith('.icloud')) return undefined;
  return /^\.trashed-/.test(name) ? 'bin' : 'hidden';
}

/** Also where the user added the bin, or the snapshot, by itself. */
export const liesInBin = (path: string): boolean =>
  ['bin', 'snapshot'].includes(whyFolderIsKeptOut(`/${folderOf(path)}`) ?? '');

/** Whether the user added a bin or a locked folder by itself, and so wants what its sidecars would keep out. */
export const wasAddedFromBin = (path: string): boolean => ADDED_BIN.test(path.normalize());

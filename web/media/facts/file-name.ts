// What a photo's file name says of it.
import { fileNameOf } from '../../catalogue/photo.ts';
import { dateOfFields, hourOf } from './dates.ts';
import { type Dated, hasTime, timeAt } from './zones.ts';

const YEAR = '(19\\d\\d|20[0-4]\\d)';
const MONTH = '(0[1-9]|1[0-2])';
const DAY = '(0[1-9]|[12]\\d|3[01])';
/** " at 6.05.09 PM", "_180509123", "-18-05-09", " 18h05m09s". The word is in the system's language. */
const TIME =
  '(?:(?:[-_ T,]{1,3}|\\s(?:[\\p{L}.()]{1,5}\\s){1,2})?' +
  '(?:(\\d\\d)(\\d\\d)(\\d\\d)(?:\\d{3})?(?!\\d)|(\\d\\d?)[-_.:h ](\\d\\d)[-_.:m ](\\d\\d)(?!\\d)(?:\\s?([AP])\\.?\\s?M\\b)?))';
/** Digits within a longer number, or amid the hex digits of a hash or UUID, are no date. */
const DATE = new RegExp(
  `(?<!\\d|\\d[a-f]{1,2})${YEAR}([-_. ]?)${MONTH}\\2${DAY}(?:${TIME}|(?!\\d|[a-f]{1,2}\\d))`,
  'iu',
);
const RANDOM_NAME = /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}|(?=\d*[a-f])[\da-f]{24,}/gi;
/** Flickr's "2019051234_ab12cd34ef_o" and Facebook's "20190512_10153…_n" begin with a serial number. */
const SERIAL_NAME = /^\d{6,}_([\da-f]{10}(_[a-z\d]{1,2})?|\d{10,}_\d+_[a-z])\./i;
/** The one maker of names known to put the day first. */
const TELEGRAM = /@(\d\d)-(\d\d)-(\d{4})/;
/** Milliseconds since 1970, from 2008 to 2033, as Facebook, WeChat, LINE and Android name what they save. */
const INSTANT = /^(?:FB_IMG_|mmexport|wx_camera_|line_|IMG_)?(1[2-9]\d{11})\.\w+$/i;

/** "19-08-24 16-42-07" and "IMG_190824_164207". Without a time, three such numbers could be anything. */
const SHORT_YEAR = new RegExp(
  `(?<![\\d]|\\d[-_.a-f])(\\d\\d)([-_]?)${MONTH}\\2(\\d\\d)(?=[-_ T]{1,3}(?:[01]\\d|2[0-3])([-_.:]?)[0-5]\\d\\5[0-5]\\d(?!\\d))`,
  'i',
);
/** Digital cameras and scanners are no older. */
const FIRST_SHORT_YEAR = 1990;
/** A Pixel names its photos in UTC. */
const IN_UTC = /^PXL_\d{8}_\d{9}/i;

/** The year comes first, unless it can't: a photo is not of the future. */
function withWholeYear(name: string): string {
  return name.replace(SHORT_YEAR, (text, first: string, _, month: string, last: string) => {
    const yearOf = (digits: string) =>
      [`20${digits}`, `19${digits}`].find(
        (it) => Number(it) <= new Date().getFullYear() && Number(it) >= FIRST_SHORT_YEAR,
      );
    if (yearOf(first)) return `${yearOf(first)}-${month}-${last}`;
    return yearOf(last) && text.length > 6 ? `${yearOf(last)}-${month}-${first}` : text;
  });
}

function localTimeIn(name: string): string | undefined {
  const plain = name.replace(RANDOM_NAME, '').replace(TELEGRAM, '@$3-$2-$1');
  const found = SERIAL_NAME.test(name) ? null : (DATE.exec(plain) ?? DATE.exec(withWholeYear(plain)));
  if (!found) return undefined;
  const [, year, , month, day] = found;
  const [hour, minute, second] = found.slice(found[5] ? 5 : 8);
  const hours = hourOf(hour, found[11]);
  const date = dateOfFields([year, month, day, Number(hours) < 24 ? hours : undefined, minute, second]);
  return date && date.length >= 'YYYY-MM-DD'.length ? date : undefined;
}

/** A mere instant comes in UTC. */
export function dateInName(path: string): Dated | undefined {
  const name = fileNameOf(path);
  const instant = INSTANT.exec(name)?.[1];
  const taken = instant ? timeAt(Number(instant), 0).taken : localTimeIn(name);
  const isInstant = instant || (IN_UTC.test(name) && hasTime(taken));
  return taken
    ? { taken, takenFrom: 'name', ...(isInstant && { offset: 0, offsetFrom: 'device' }) }
    : undefined;
}

/** As Android, iOS, macOS, Windows, GNOME and KDE name them, in the most used languages. */
const SCREENSHOT = new RegExp(
  [
    'screen[-_ ]?(shot|capture)',
    'bildschirmfoto',
    'capture[-_ ]d.[ée]cran',
    'captura[-_ ]de[-_ ](pantalla|tela|ecrã)',
    '^schermata[-_ ]',
    'scherm.?(afbeelding|opname|afdruk)',
    'sk[äæ]rm(avbild|bild|billede|klipp)',
    'skjermbilde',
    'näyttökuva',
    'zrzut[-_ ]ekranu',
    'sn[íi]m(ek|ka)[-_ ]obrazovky',
    'képernyő(fotó|kép)',
    'ekran[-_ ](resmi|görüntüsü)',
    'снимок[-_ ]экрана|скриншот|знімок[-_ ]екрана',
    'スクリーンショット|스크린샷|截屏|屏幕截图|屏幕快照|截圖|螢幕擷取畫面',
  ].join('|'),
  'i',
);

export const namedAsScreenshot = (path: string): boolean => SCREENSHOT.test(fileNameOf(path).normalize());

export const isInScreenshotsFolder = (path: string): boolean => /(^|\/)screen ?shots\/[^/]*$/i.test(path);

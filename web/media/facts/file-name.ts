// What a photo's file name says of it.
import { fileNameOf } from '../../catalogue/photo.ts';
import { dateOfFields, hourOf, localTime } from './dates.ts';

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

export function dateInName(path: string): string | undefined {
  const name = fileNameOf(path);
  const instant = INSTANT.exec(name)?.[1];
  if (instant) return localTime(Number(instant));
  const found = SERIAL_NAME.test(name)
    ? null
    : DATE.exec(name.replace(RANDOM_NAME, '').replace(TELEGRAM, '@$3-$2-$1'));
  if (!found) return undefined;
  const [, year, , month, day] = found;
  const [hour, minute, second] = found.slice(found[5] ? 5 : 8);
  const hours = hourOf(hour, found[11]);
  const date = dateOfFields([year, month, day, Number(hours) < 24 ? hours : undefined, minute, second]);
  return date && date.length >= 'YYYY-MM-DD'.length ? date : undefined;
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

// Photos that have much to hide: a position, a camera, a date, a folder, and names that try to be markup.
import { join } from 'node:path';
import sharp from 'sharp';
import { scene, sceneList, writeFile } from './scenes.ts';

export const HOSTILE_NAMES = [
  '<img src=x onerror=alert(1)>.jpg',
  `"><script>alert('&amp;')<\\script>.jpg`,
  ']]>--><!-- &nbsp; $& ?a=b#c%2e.jpg',
  '..\\..\\index.html.jpg',
  'Grüße 写真 😀 \u202egpj.jpg',
  'bell\u0007.jpg',
];

const tags = {
  IFD0: { Make: 'Secretmake', Model: 'Secretmodel', Artist: 'Secretartist' },
  IFD2: { DateTimeOriginal: '2019:04:23 11:12:13', BodySerialNumber: 'Secretserial' },
  IFD3: {
    GPSLatitudeRef: 'N',
    GPSLatitude: '48/1 51/1 2987/100',
    GPSLongitudeRef: 'E',
    GPSLongitude: '2/1 17/1 4012/100',
    GPSMapDatum: 'Secretdatum',
  },
};
const XMP = '<x:xmpmeta xmlns:x="adobe:ns:meta/"><!-- Secretxmp --></x:xmpmeta>';

/** The seconds of the latitude, as EXIF holds them in either byte order. */
const latitude = ['ab0b000064000000', '00000bab00000064'].map((hex) => Buffer.from(hex, 'hex'));

/** What each of the files holds. */
export const METADATA = ['Secret', 'Exif\0', '2019:04:23', 'ns.adobe.com', 'ICC_PROFILE', ...latitude];

/**
 * Writes "Secretfolder", with `hidden` more photos in its "Secretdrawer". They lie on their side, in Display P3,
 * and have a trailer. Returns each scene with its `name` and `path`.
 */
export function writePrivatePhotos(parent, count, hidden) {
  return Promise.all(
    sceneList(count + hidden).map(async (item, index) => {
      const name = HOSTILE_NAMES[index] ?? `Privatename ${item.name}`;
      const sideways = await scene(item).rotate(270).png().toBuffer();
      const bytes = await sharp(sideways)
        .withMetadata({ orientation: 6 })
        .withExifMerge(tags)
        .withXmp(XMP)
        .withIccProfile('p3')
        .jpeg()
        .toBuffer();
      const path = join(parent, 'Secretfolder', index < count ? '' : 'Secretdrawer', name);
      return { ...item, name, path: writeFile(path, Buffer.concat([bytes, Buffer.from('Secrettrailer')])) };
    }),
  );
}

// Stills as phones write them for a Live Photo or a motion photo.
import { withSegment } from './camera-roll.ts';
import { tiffOf, xmpOf } from './containers.ts';
import { be, joined } from './heic.ts';

const le = (length, value) => be(length, value).reverse();
const withXmp = (jpeg, ...xmp) => withSegment(jpeg, 0xffe1, 'http://ns.adobe.com/xap/1.0/\0', xmpOf(...xmp));

/** With Apple's maker note. */
export function liveStill(jpeg, liveId) {
  const entry = [be(2, 0x11), be(2, 2), be(4, liveId.length + 1), be(4, 32)];
  const note = joined('Apple iOS\0\0\x01MM', be(2, 1), entry, be(4, 0), liveId, '\0');
  return withSegment(jpeg, 0xffe1, 'Exif\0\0', tiffOf({ 271: 'Apple', 34665: { 37500: note } }));
}

export const oldPixel = (jpeg, clip) =>
  joined(
    withXmp(jpeg, `xmlns:G="http://ns.google.com/photos/1.0/camera/" G:MicroVideoOffset="${clip.length}"`),
    clip,
  );

/** With a gain map before the clip. */
export function newPixel(jpeg, clip) {
  const item = (mime, meaning, length) =>
    `<rdf:li rdf:parseType="Resource"><C:Item I:Mime="${mime}" I:Semantic="${meaning}" I:Length="${length}"/></rdf:li>`;
  const items = [
    item('image/jpeg', 'Primary', 0),
    item('image/jpeg', 'GainMap', jpeg.length),
    item('video/mp4', 'MotionPhoto', clip.length),
  ];
  const names =
    'xmlns:C="http://ns.google.com/photos/1.0/container/" xmlns:I="http://ns.google.com/photos/1.0/container/item/"';
  return joined(
    withXmp(jpeg, names, `<C:Directory><rdf:Seq>${items.join('')}</rdf:Seq></C:Directory>`),
    jpeg,
    clip,
  );
}

export function samsung(jpeg, clip) {
  const fields = [
    [0x0a30, 'MotionPhoto_Data', clip],
    [0x0a01, 'Image_UTC_Data', '1705124333853'],
  ].map(([type, name, data]) => joined(le(2, 0), le(2, type), le(4, name.length), name, data));
  const entries = fields.map((field, at) => [
    field.subarray(0, 4),
    le(4, joined(fields.slice(at)).length),
    le(4, field.length),
  ]);
  const directory = joined('SEFH', le(4, 107), le(4, fields.length), entries);
  return joined(jpeg, fields, directory, le(4, directory.length), 'SEFT');
}

// Pictures that are red wherever their owner cropped them away, and the XMP that says so.
import sharp from 'sharp';

export const xmpWith = (attributes, body = '') =>
  `<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
  <rdf:Description xmlns:crs="http://ns.adobe.com/camera-raw-settings/1.0/" xmlns:tiff="http://ns.adobe.com/tiff/1.0/"
  xmlns:darktable="http://darktable.sf.net/" ${attributes}>${body}</rdf:Description></rdf:RDF></x:xmpmeta>`;

const STORED = { width: 900, height: 600 };
export const KEPT = { width: 400, height: 240 };
const MIDDLE = { x: 310, y: 230 };

/** What is kept is blue, and green in its stored top left quarter. It lies turned clockwise by `angle`. */
export function croppedPicture(angle = 0) {
  const [x, y] = [KEPT.width / 2, KEPT.height / 2];
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${STORED.width}" height="${STORED.height}">
    <rect width="100%" height="100%" fill="#f00"/><g transform="translate(${MIDDLE.x} ${MIDDLE.y}) rotate(${angle})">
    <rect x="${-x}" y="${-y}" width="${2 * x}" height="${2 * y}" fill="#00f"/>
    <rect x="${-x}" y="${-y}" width="${x}" height="${y}" fill="#0f0"/></g></svg>`;
  const [cos, sin] = [Math.cos, Math.sin].map((part) => part((angle * Math.PI) / 180));
  const corner = (sign) => [
    (MIDDLE.x + sign * (x * cos - y * sin)) / STORED.width,
    (MIDDLE.y + sign * (x * sin + y * cos)) / STORED.height,
  ];
  const [[left, top], [right, bottom]] = [corner(-1), corner(1)];
  return {
    image: sharp(Buffer.from(svg)).jpeg({ quality: 95, chromaSubsampling: '4:4:4' }),
    crop: `crs:HasCrop="True" crs:CropLeft="${left}" crs:CropTop="${top}" crs:CropRight="${right}" crs:CropBottom="${bottom}" crs:CropAngle="${angle}"`,
  };
}

/** How many pixels are more red than anything else. */
export async function redIn(jpeg) {
  const data = await sharp(jpeg).removeAlpha().raw().toBuffer();
  let count = 0;
  for (let at = 0; at < data.length; at += 3) if (data[at] > Math.max(data[at + 1], data[at + 2])) count++;
  return count;
}

/** The pictures of a site of any kind. */
export const jpegsIn = (site) =>
  [...site].flatMap(([path, bytes]) =>
    path.endsWith('.jpg')
      ? [bytes]
      : Array.from(String(bytes).matchAll(/image\/jpeg;base64,([\w+/=]+)/g), ([, text]) =>
          Buffer.from(text, 'base64'),
        ),
  );

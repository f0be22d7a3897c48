// Photos on their way into and out of the core. wasm/catalogue/records.cpp is the other side.
import { fileNameOf, type Location, mediumOf, type Photo } from './photo.ts';
import { folded, phraseOf } from './search/folding.ts';

interface Records {
  numbers: Float64Array;
  texts: Uint8Array;
}

type Loose = Record<string, unknown>;

/** The facts that `core/labels/families.cpp` makes labels of, and how each comes back from its values. */
const LABELLED: Record<string, (value: string, earlier?: unknown) => unknown> = {
  camera: (value) => value,
  town: (value) => value,
  rating: Number,
  added: Number,
  keywords: (value, earlier = []) => [...(earlier as string[]), value],
  people: (value, earlier = []) => [...(earlier as string[]), value],
  isScreenshot: () => true,
};
const SMALL_NUMBERS = ['millisecond', 'offset', 'factsVersion'] as const;
const TEXTS = ['pictureHash', 'taken'] as const;
/** Holds the facts that the user's corrections hide, with null for one that the files lack. */
const UNCORRECTED = '$';

/** The core's texts are UTF-8 without zero bytes, and an empty one is none. */
const isPlain = (text: unknown): boolean =>
  typeof text === 'string' && text !== '' && !/[\0\p{Cs}]/u.test(text);
const plain = (text = ''): string => (isPlain(text) ? text : text.replace(/[\0\p{Cs}]/gu, '\ufffd'));

function jsonOf(rest: Loose): string {
  const json = JSON.stringify(rest);
  return json === '{}' ? '' : json;
}

function uncorrectedIn(photo: Photo, shown: Photo): Loose | undefined {
  if (photo === shown) return undefined;
  const [before, after] = [photo, shown] as unknown as [Loose, Loose];
  const names = Object.keys({ ...photo, ...shown }).filter((name) => before[name] !== after[name]);
  return Object.fromEntries(names.map((name) => [name, before[name] ?? null]));
}

/** Whatever a column can't hold exactly goes with the rest, as JSON, and overrides it on the way back. */
export function recordsOf(photos: Photo[], corrected = (photo: Photo): Photo => photo): Records {
  const numbers: number[] = [];
  const texts: string[] = [];
  for (const photo of photos) {
    const shown = corrected(photo);
    const { id, locations, ...facts } = shown;
    const rest: Loose = { ...facts, [UNCORRECTED]: uncorrectedIn(photo, shown) };
    const take = <Value>(name: string, value: Value, fits: boolean): Value => {
      if (fits) rest[name] = undefined;
      return value;
    };
    const values = Object.entries(LABELLED).flatMap(([name, read]) => {
      if (!rest[name]) return [];
      const all = [rest[name]].flat().map((value) => plain(value === true ? 'screenshot' : String(value)));
      const back = all.reduce((earlier: unknown, value) => read(value, earlier), undefined);
      return take(name, all, JSON.stringify(back) === JSON.stringify(rest[name])).flatMap((it) => [name, it]);
    });
    const medium = mediumOf(shown);
    if (medium) values.push('medium', medium);
    for (const name of ['width', 'height'] as const)
      numbers.push(take(name, shown[name], shown[name] > 0 && (shown[name] | 0) === shown[name]));
    numbers.push(...take('position', shown.position ?? [Number.NaN, Number.NaN], true));
    for (const name of SMALL_NUMBERS) {
      const number = shown[name] ?? Number.NaN;
      numbers.push(take(name, number, Number.isInteger(number) && Math.abs(number) < 0x7fff));
    }
    numbers.push(
      take('isBracketed', Number(shown.isBracketed === true), true),
      values.length / 2,
      locations.length,
    );
    texts.push(id, ...TEXTS.map((name) => take(name, plain(shown[name]), isPlain(shown[name]))));
    const written =
      shown.title || shown.caption ? phraseOf(`${shown.title ?? ''} ${shown.caption ?? ''}`) : '';
    texts.push(jsonOf(rest), plain(photo.taken), plain((photo.own ?? photo).taken), plain(written));
    for (const value of values) texts.push(value);

    for (const { root, path, hash, size, modified, ...others } of locations) {
      const fits =
        isPlain(path) && path[0] !== '/' && (root === '' || isPlain(root)) && plain(hash) === (hash ?? '');
      const name = fileNameOf(path);
      numbers.push(size, modified);
      texts.push(
        plain(root),
        plain(path),
        plain(hash),
        jsonOf(fits ? others : { ...others, root, path, hash }),
      );
      texts.push(/^[ -~]*$/.test(name) ? '' : plain(folded(name)));
    }
  }
  return { numbers: new Float64Array(numbers), texts: new TextEncoder().encode(`${texts.join('\0')}\0`) };
}

const decoder = new TextDecoder();

export const textsIn = (bytes: Uint8Array): string[] => decoder.decode(bytes).split('\0').slice(0, -1);

/** The form in which the core knows a path. */
export const searchedAs = plain;

export function photosIn({ numbers, texts: bytes }: Records, withCorrections: boolean): Photo[] {
  const texts = textsIn(bytes);
  let [nextNumber, nextText] = [0, 0];
  const number = () => numbers[nextNumber++] as number;
  const text = () => texts[nextText++] as string;
  const photos: Photo[] = [];
  while (nextText < texts.length) {
    const photo: Loose = { id: text(), width: number(), height: number() };
    const position = [number(), number()];
    if (!Number.isNaN(position[0])) photo.position = position;
    for (const name of SMALL_NUMBERS) {
      const value = number();
      if (!Number.isNaN(value)) photo[name] = value;
    }
    if (number()) photo.isBracketed = true;
    const [valueCount, fileCount] = [number(), number()];
    for (const name of TEXTS) {
      const value = text();
      if (value) photo[name] = value;
    }
    const rest = text();
    for (let at = 0; at < valueCount; at++) {
      const [name, value] = [text(), text()];
      if (LABELLED[name]) photo[name] = LABELLED[name](value, photo[name]);
    }
    const locations: Location[] = [];
    while (locations.length < fileCount) {
      const location: Location = { root: text(), path: text(), size: number(), modified: number() };
      const [hash, others] = [text(), text()];
      if (hash) location.hash = hash;
      locations.push(others ? { ...location, ...JSON.parse(others) } : location);
    }
    photo.locations = locations;
    if (rest) takeRest(photo, JSON.parse(rest), withCorrections);
    photos.push(photo as unknown as Photo);
  }
  return photos;
}

function takeRest(photo: Loose, rest: Loose, withCorrections: boolean): void {
  for (const name in rest) if (name !== UNCORRECTED && name !== '__proto__') photo[name] = rest[name];
  if (withCorrections || !rest[UNCORRECTED]) return;
  for (const [name, value] of Object.entries(rest[UNCORRECTED])) {
    if (value === null) delete photo[name];
    else photo[name] = value;
  }
}

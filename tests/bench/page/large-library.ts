// The shared photos and their crops, given the facts, subjects and vectors of a large family archive.
import { Browsing } from '../../../web/catalogue/browsing.ts';
import { subjects } from '../../../web/catalogue/subject-tree.ts';
import { VECTOR_BYTES, VECTOR_LENGTH, VECTORS } from '../../../web/catalogue/subjects.ts';
import { seeded } from '../../support/random.ts';

export const PHOTOS_PER_FOLDER = 20;
const TOWN_COUNT = 1500;
const WORDS = [
  'Algarve',
  'Christmas',
  'Łódź',
  'Birthday',
  'Wedding',
  'Garden',
  'Skiing',
  'School',
  'Paris',
  'Camping',
];
const CAMERAS = ['Canon EOS 5D', 'Apple iPhone 12', 'Apple iPhone 15 Pro', 'Google Pixel 7', 'NIKON D750'];

let random = seeded(3);
const twoDigits = (number) => String(number).padStart(2, '0');
/** Low numbers are much the commonest. */
const skewed = (limit) => Math.floor(limit * random.fraction() ** 3);

/** The same `first` number gives the same facts. */
export function withFacts(photos, first = 0) {
  random = seeded(3 + first);
  let outing = {};
  return photos.map(({ id, width, height }, nth) => {
    const at = first + nth;
    if (nth % PHOTOS_PER_FOLDER === 0) {
      const day = `${2005 + random.below(20)}-${twoDigits(1 + random.below(12))}-${twoDigits(1 + random.below(28))}`;
      const town = skewed(TOWN_COUNT);
      outing = {
        day,
        folder: `Pictures/${day.slice(0, 4)}/${day} ${random.oneOf(WORDS)}`,
        town: `Land ${town % 30}/Region ${town % 150}/Town ${town}`,
        camera: random.oneOf(CAMERAS),
      };
    }
    const { day, folder, town, camera } = outing;
    const path = `${folder}/IMG_${day.replaceAll('-', '')}_${String(at).padStart(6, '0')}.JPG`;
    const taken = `${day}T${twoDigits(random.below(24))}:${twoDigits(random.below(60))}:00`;
    return {
      id,
      width,
      height,
      taken,
      town,
      camera,
      locations: [{ root: 'disk', path, size: 1e6 + at, modified: 1 }],
    };
  });
}

const direction = () =>
  Float32Array.from({ length: VECTOR_LENGTH }, () => random.normal(1 / Math.sqrt(VECTOR_LENGTH)));
const directions = subjects.map(direction);

export const sentenceVector = () => random.oneOf(directions);

/** For each photo, three subjects and a vector between theirs. */
export function madeSubjects(ids) {
  const shown = ids.map(() => [0, 1, 2].map(() => skewed(subjects.length)));
  const records = shown.map(([first, second, third]) => {
    const record = new Int8Array(VECTOR_BYTES);
    const [a, b, c] = [directions[first], directions[second], directions[third]];
    for (let at = 0; at < VECTOR_LENGTH; at++) record[at] = 400 * (a[at] + b[at] + c[at]);
    new DataView(record.buffer).setFloat32(VECTOR_LENGTH, 1 / (400 * Math.sqrt(3)), true);
    return new Uint8Array(record.buffer);
  });
  return { records, labels: shown.map((each) => each.map((number) => subjects[number].label)) };
}

export function browsingWithSubjects(catalogue, ids) {
  const { records, labels } = madeSubjects(ids);
  catalogue.derive(VECTORS, ids, records);
  catalogue.setSubjects(ids, labels);
  return new Browsing(catalogue);
}

// A family's archive as a backup of format 2, which the checkout and 9a70db5 both restore. Its pictures are those
// of `releasedBackup`, used over again past 100,000. Its facts, subjects, albums and copies are made up.
import { createHash } from 'node:crypto';
import { createWriteStream, existsSync, mkdirSync, renameSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Writable } from 'node:stream';
import sharp from 'sharp';
import { wasmOptions } from '../../../scripts/load-wasm.ts';
import { joinBytes } from '../../../web/base/bytes.ts';
import { zipOf } from '../../../web/base/zip.ts';
import { RENDITION_SIDE, RENDITIONS } from '../../../web/catalogue/derived.ts';
import { recordAt, splitBytes } from '../../../web/catalogue/entries.ts';
import { TRAITS } from '../../../web/catalogue/likeness.ts';
import { FACTS_VERSION } from '../../../web/catalogue/photo.ts';
import { labelRecordOf, SUBJECT_LABELS, VECTORS } from '../../../web/catalogue/subjects.ts';
import { cacheHome } from '../../../web/cli/cache.ts';
import { DiskFile } from '../../../web/cli/disk-file.ts';
import { loadTraits } from '../../../web/media/traits.ts';
import { openArchive } from '../../../web/store/backup/archive.ts';
import { seeded } from '../../support/random.ts';
import { madeSubjects, withFacts } from '../page/large-library.ts';
import { releasedBackup } from '../released.ts';

const SOURCE_SIZE = 100_000;
const PHOTOS_PER_PART = 256;
const PHOTOS_PER_ALBUM = 200;
const MOST_ALBUMS = 200;
/** One photo in so many has an exact copy, and one a near copy. */
const COPY_EVERY = 25;
const TINY_SIDE = 24;
/** Where a description has its signature, and traits their details. */
const [SIGNATURE_AT, DETAILS_AT, DETAIL_COUNT] = [172, 288, 256];

const idOf = (number) => createHash('md5').update(`${number}`).digest('hex');

async function* sourcePhotos(withThumbnails) {
  const path = await releasedBackup(SOURCE_SIZE);
  const archive = await openArchive(DiskFile.at(path, 'source', statSync(path)));
  const json = async (name) => JSON.parse(Buffer.from(await archive.bytes(name)).toString());
  const { parts } = await json('huetrail.json');
  for (let part = 0; ; part = (part + 1) % parts) {
    const [photos, descriptions, keys] = await Promise.all([
      json(`${part}/photos.json`),
      ...['descriptions', 'keys'].map((name) => archive.bytes(`${part}/${name}.bin`)),
    ]);
    const sizes = photos.map(({ thumbnailBytes }) => thumbnailBytes);
    const thumbnails = withThumbnails ? splitBytes(await archive.bytes(`${part}/thumbnails.bin`), sizes) : [];
    for (const [at, { width, height }] of photos.entries()) {
      const [description, key] = [descriptions, keys].map((all) => recordAt(all, at, photos.length));
      yield { width, height, description, key, thumbnail: thumbnails[at] };
    }
  }
}

/** Making these for every photo would take an hour, so a few hundred serve in turn. */
async function samples() {
  const { traitsOf } = await loadTraits(wasmOptions('traits'));
  const made = [];
  for await (const { thumbnail } of sourcePhotos(true)) {
    const [rendition, tiny] = await Promise.all(
      [RENDITION_SIDE, TINY_SIDE].map((side) =>
        sharp(thumbnail).resize(side, side, { fit: 'inside' }).jpeg().toBuffer(),
      ),
    );
    if (made.push({ rendition, tiny, traits: traitsOf(thumbnail) }) === 500) break;
  }
  return made;
}

async function* members(size, { isTiny, kinds }) {
  const random = seeded(12);
  const [source, small] = [sourcePhotos(!isTiny), await samples()];
  const subjects = madeSubjects(Array(Math.min(size, 20_000)).fill(0));
  const labels = subjects.labels.map((each) =>
    labelRecordOf(each.map((label) => ({ label, membership: 0.9 }))),
  );
  const parts = Math.ceil(size / PHOTOS_PER_PART);
  const settings = { keySettings: { rule: 'midpoint', low: 0.2, high: 0.4 }, leftOut: [] };
  const stackChoices = { apart: [], keepers: [], confirmed: [] };
  const derived = kinds.flatMap((kind) =>
    kind === TRAITS ? [...new Set([kind.name, 'traits 1'])] : kind.name,
  );
  const manifest = {
    format: 'huetrail backup',
    version: 2,
    photos: size,
    parts,
    ...settings,
    stackChoices,
    derived,
  };
  yield { path: 'huetrail.json', content: JSON.stringify(manifest) };
  const albums = Array.from({ length: Math.min(MOST_ALBUMS, Math.ceil(size / 1000)) }, (_, album) => [
    `album ${album}`,
    {
      name: `Best of ${album}`,
      photos: Array.from({ length: PHOTOS_PER_ALBUM }, (_, at) => idOf(album * 1000 + at)),
    },
  ]);
  for (const table of 'albums selection correctedDates takenOff sites removals roots others'.split(' '))
    yield { path: `tables/${table}.json`, content: JSON.stringify(table === 'albums' ? albums : []) };

  const positions = new Map();
  for (let part = 0; part < parts; part++) {
    const first = part * PHOTOS_PER_PART;
    const pictures = [];
    for (let at = first; at < Math.min(size, first + PHOTOS_PER_PART); at++) {
      const picture = { ...(await source.next()).value, ...small[at % small.length] };
      picture.traits = picture.traits.map((byte, place) =>
        place >= DETAILS_AT && place < DETAILS_AT + DETAIL_COUNT ? random.below(200) - 100 : byte,
      );
      for (let place = SIGNATURE_AT; at >= SOURCE_SIZE && place < picture.description.length; place++)
        picture.description[place] += random.below(3) - 1;
      pictures.push({ ...(at % COPY_EVERY === 1 ? (pictures.at(-1) ?? picture) : picture), id: idOf(at) });
    }
    const thumbnails = pictures.map(({ thumbnail, tiny }) => thumbnail ?? tiny);
    const records = derived.map((name) =>
      pictures.map((picture, at) => {
        if (name === VECTORS.name) return subjects.records[(first + at) % labels.length];
        if (name === SUBJECT_LABELS.name) return labels[(first + at) % labels.length];
        if (name !== RENDITIONS.name) return picture.traits;
        return kinds.includes(VECTORS) ? picture.tiny : picture.rendition;
      }),
    );
    const photos = withFacts(pictures, first).map(({ locations: [file], taken, ...facts }, at) => {
      if (!positions.has(facts.town))
        positions.set(facts.town, [random.below(110) - 45, random.below(340) - 170]);
      const copies =
        (first + at) % COPY_EVERY === 2 ? [{ ...file, path: file.path.replace('/', '/Backup/') }] : [];
      return {
        ...facts,
        // A near copy that was passed on has lost its date.
        ...((first + at) % COPY_EVERY !== 1 && { taken, takenFrom: 'exif' }),
        position: positions.get(facts.town).map((degrees) => degrees + random.normal(0.02)),
        pictureHash: idOf(`picture ${first + at}`),
        factsVersion: FACTS_VERSION,
        locations: [file, ...copies],
        thumbnailBytes: thumbnails[at].length,
        derivedBytes: records.map((ofKind) => ofKind[at].length),
      };
    });
    yield { path: `${part}/photos.json`, content: JSON.stringify(photos) };
    const binary = {
      descriptions: pictures.map(({ description }) => description),
      keys: pictures.map(({ key }) => key),
      thumbnails,
      ...Object.fromEntries(records.map((ofKind, kind) => [`derived-${kind}`, ofKind])),
    };
    for (const [name, pieces] of Object.entries(binary))
      yield { path: `${part}/${name}.bin`, content: joinBytes(pieces) };
  }
}

const CONTENTS = {
  /** As the app backs a library up. */
  backup: { isTiny: false, kinds: [SUBJECT_LABELS, VECTORS] },
  /** Restored after that, it spares the minutes of background work. */
  rest: { isTiny: true, kinds: [TRAITS, RENDITIONS] },
  /** All at once, with tiny pictures. */
  tiny: { isTiny: true, kinds: [SUBJECT_LABELS, VECTORS, TRAITS, RENDITIONS] },
};

/** Its path in the user's cache. `content` is one of the three above. */
export async function archiveOf(size, content) {
  const path = join(cacheHome(), 'archives', `${size} ${content} ${TRAITS.name} ${FACTS_VERSION}.huetrail`);
  if (existsSync(path)) return path;
  mkdirSync(dirname(path), { recursive: true });
  await zipOf(members(size, CONTENTS[content])).pipeTo(
    Writable.toWeb(createWriteStream(`${path}.unfinished`)),
  );
  renameSync(`${path}.unfinished`, path);
  return path;
}

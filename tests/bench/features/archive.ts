// A family's archive as a backup: crops of the shared photos with dates, towns, subjects, albums and copies.
import { createHash } from 'node:crypto';
import { createWriteStream, renameSync } from 'node:fs';
import { Writable } from 'node:stream';
import sharp from 'sharp';
import loadImaging from '#wasm/imaging';
import { wasmOptions } from '../../../scripts/load-wasm.ts';
import { Catalogue } from '../../../web/catalogue/catalogue.ts';
import { FACTS_VERSION } from '../../../web/catalogue/photo.ts';
import { labelRecordOf, SUBJECT_LABELS, VECTORS } from '../../../web/catalogue/subjects.ts';
import { writeBackup } from '../../../web/store/backup/write.ts';
import { openInMemory } from '../../../web/store/open.ts';
import { ALBUMS } from '../../../web/store/schema.ts';
import { seeded } from '../../support/random.ts';
import { filesUnder, shared } from '../../support/shared.ts';
import { cropSample } from '../../support/shared-photos.ts';
import { madeSubjects, withFacts } from '../page/large-library.ts';

const SIDE = { width: 64, height: 64 };
const CROPS_PER_PHOTO = 10;
const PHOTOS_PER_ALBUM = 200;
/** One photo in so many has an exact copy, and one a near copy. */
const COPY_EVERY = 25;
const BATCH = 5000;

async function picturesFor(size) {
  const random = seeded(11);
  const imaging = await loadImaging(wasmOptions('imaging'));
  const sources = random.shuffled(filesUnder(shared('photos')).filter((path) => path.endsWith('.jpg')));
  const pictures = [];
  for (const path of sources.slice(0, Math.ceil(size / CROPS_PER_PHOTO))) {
    const source = await sharp(path)
      .toColourspace('srgb')
      .ensureAlpha()
      .raw()
      .toBuffer({ resolveWithObject: true });
    let sample = cropSample(source, random);
    for (let crop = 0; crop < CROPS_PER_PHOTO; crop++) {
      if (pictures.length % COPY_EVERY !== 1) sample = cropSample(source, random);
      pictures.push({
        id: createHash('md5').update(`${pictures.length}`).digest('hex'),
        width: 4000,
        height: 3000,
        description: imaging.describeSample(sample, 4000, 3000),
        thumbnail: imaging.jpegOf(sample, SIDE, 70 + crop),
      });
    }
  }
  return pictures.slice(0, size);
}

function photosOf(pictures) {
  const random = seeded(12);
  const positions = new Map();
  return withFacts(pictures).map(({ locations: [first], taken, ...facts }, at) => {
    if (!positions.has(facts.town))
      positions.set(facts.town, [random.below(110) - 45, random.below(340) - 170]);
    const copies = at % COPY_EVERY === 2 ? [{ ...first, path: first.path.replace('/', '/Backup/') }] : [];
    return {
      ...pictures[at],
      ...facts,
      // A near copy that was passed on has lost its date.
      ...(at % COPY_EVERY !== 1 && { taken }),
      position: positions.get(facts.town).map((degrees) => degrees + random.normal(0.02)),
      factsVersion: FACTS_VERSION,
      locations: [first, ...copies],
    };
  });
}

export async function writeArchive(path, size) {
  const photos = photosOf(await picturesFor(size));
  const store = await openInMemory(await Catalogue.create(wasmOptions('catalogue')));
  for (let from = 0; from < size; from += BATCH) {
    const batch = photos.slice(from, from + BATCH);
    const ids = batch.map(({ id }) => id);
    const { records, labels } = madeSubjects(ids);
    await store.write((draft) => {
      draft.add(batch);
      for (const [at, id] of ids.entries()) {
        draft.putDerived(VECTORS.name, id, records[at]);
        draft.putDerived(
          SUBJECT_LABELS.name,
          id,
          labelRecordOf(labels[at].map((label) => ({ label, membership: 0.9 }))),
        );
      }
      for (let at = 0; at < ids.length; at += 5 * PHOTOS_PER_ALBUM)
        draft.table(ALBUMS).set(`album ${from + at}`, {
          name: `Best of ${from + at}`,
          photos: ids.slice(at, at + PHOTOS_PER_ALBUM),
        });
    });
  }
  await writeBackup(store).pipeTo(Writable.toWeb(createWriteStream(`${path}.unfinished`)));
  renameSync(`${path}.unfinished`, path);
}

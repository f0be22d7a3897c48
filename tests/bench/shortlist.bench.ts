// What the seekers lose by the shortlist. The shared photos are too few for the app's own, so it is scaled down.
// The argument `subjects` adds the model's vectors, and the seeker who goes by them.
import { markdownTable } from '../../scripts/markdown-table.ts';
import { formatNumber } from '../../web/base/wording.ts';
import { hasShared } from '../support/shared.ts';
import { bySubject } from './seeker/by-subject.ts';
import { steered } from './seeker/designs.ts';
import { seekers } from './seeker/memories.ts';
import { percent, seek, shareFound, targetsOf } from './seeker/seek.ts';
import { browsingOf, sharedCollection, sharedDerived, worldOf } from './seeker/world.ts';

const TARGETS = 500;
/** The libraries whose share of shortlisted photos is tried. */
const SIZES = [100_000, 1_000_000];
/** A sixth as many groups for a tenth of the photos. */
const GROUPS = 170;

if (!hasShared) {
  console.log('Skipped: it needs the photos in ../shared.');
  process.exit();
}

const withSubjects = process.argv.includes('subjects');
const derived = withSubjects ? await sharedDerived() : [];
const rows = [['seeker', 'every photo weighed', ...SIZES.map((size) => `as at ${formatNumber(size)}`)]];
for (const [collection, chosen] of [
  ...(withSubjects ? [[await sharedCollection('flickr8k'), { 'by subject': bySubject }]] : []),
  [await sharedCollection(), seekers],
]) {
  const whole = await worldOf(collection, undefined, derived);
  const worlds = [whole];
  for (const size of SIZES) {
    const share = whole.browsing.catalogue.module.shortlistSize / size;
    const shortlist = { size: Math.round(share * collection.photos.length), groups: GROUPS };
    worlds.push({ ...whole, browsing: await browsingOf(collection, undefined, derived, shortlist) });
  }
  for (const [name, seeker] of Object.entries(chosen)) {
    const row = [name];
    for (const world of worlds)
      row.push(percent(shareFound(await seek(world, steered(world), seeker, targetsOf(world, TARGETS)))));
    rows.push(row);
  }
}
console.log(markdownTable(rows));

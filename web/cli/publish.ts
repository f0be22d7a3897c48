import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { counted, countedWithVideos, formatBytes, formatNumber } from '../base/wording.ts';
import { PAGES_LIMIT_BYTES, refuseTooMany } from '../site/hosting.ts';
import { makeSite } from '../site/make-site.ts';
import { planSite, SIDES } from '../site/plan.ts';
import { type Chosen, choose, KINDS, MAX_TITLE_LENGTH, PRIVATE_DEFAULTS, type Wishes } from '../site/site.ts';
import { bytesOfVideos, screenVideos } from '../site/videos.ts';
import { allBehind, asRead } from './aliases.ts';
import { Cache } from './cache.ts';
import { compare } from './compare.ts';
import { folderWorkshop } from './folder-workshop.ts';
import { firstPathOf, type ImportedFolder, pathIn } from './import-folder.ts';
import { build } from './installed.ts';
import { checkLosses } from './losses.ts';
import { asTyped, onDisk } from './names.ts';
import { withOneFile } from './one-file.ts';
import { FLAG, misuse, oneOf, parsed, TEXT, theFolder } from './options.ts';
import { liesIn, namesFolder, readableFolder, realPathOf, textAt } from './paths.ts';
import { coverAmong, photosWithout } from './picking.ts';
import { printable, say, showProgress } from './progress.ts';
import { readFolder } from './read-folder.ts';
import { type Destination, withSiteFolder } from './site-folder.ts';

const OPTIONS = {
  out: TEXT,
  title: { ...TEXT, default: PRIVATE_DEFAULTS.title },
  kind: { ...TEXT, default: PRIVATE_DEFAULTS.kind },
  size: TEXT,
  order: { ...TEXT, default: 'time' },
  cover: TEXT,
  'leave-out': { ...TEXT, multiple: true },
  include: { ...TEXT, multiple: true },
  names: { ...FLAG, default: PRIVATE_DEFAULTS.withNames },
  dates: { ...FLAG, default: PRIVATE_DEFAULTS.withDates },
  towns: { ...FLAG, default: PRIVATE_DEFAULTS.withTowns },
  captions: { ...FLAG, default: PRIVATE_DEFAULTS.withCaptions },
  credits: TEXT,
  subjects: FLAG,
  videos: FLAG,
  force: FLAG,
} as const;

const SIDE_RANGE = { least: 100, most: Math.max(...SIDES) };

type Values = ReturnType<typeof parsed<typeof OPTIONS>>['values'];

interface Request {
  folder: string;
  /** A real path. */
  out: string;
  wishes: Wishes;
  values: Values;
}

function wishesOf(values: Values): Wishes {
  const { title, size, credits } = values;
  const side = size === undefined ? undefined : /^\d+$/.test(size) ? Number(size) : Number.NaN;
  if (side !== undefined && side !== 0 && !(side >= SIDE_RANGE.least && side <= SIDE_RANGE.most))
    throw new Error(`--size must be 0, or from ${SIDE_RANGE.least} to ${SIDE_RANGE.most}, not "${size}".`);
  if (title.length > MAX_TITLE_LENGTH)
    throw new Error(`--title takes at most ${MAX_TITLE_LENGTH} characters.`);
  return {
    kind: oneOf('kind', values.kind, KINDS),
    title,
    side,
    withNames: values.names,
    withDates: values.dates,
    withTowns: values.towns,
    withCaptions: values.captions,
    credits: credits && textAt(credits, 'credits'),
  };
}

/**
 * A photo that was edited has a new id in the site, one that was moved has a new path, and one that now stays out
 * still has its file. None of them is missing.
 */
async function countMissing(
  site: Destination,
  present: Chosen,
  cache: Cache,
  imported: ImportedFolder,
): Promise<number> {
  const earlierPaths = await cache.get<Map<string, string>>('paths');
  const ids = new Set(present.photos.map(({ siteId }) => siteId));
  const paths = new Set(present.photos.flatMap(({ source }) => source.locations.map(pathIn)));
  const skipped = new Set(imported.counts.skipped.map(pathIn));
  const isThere = (path?: string) =>
    path !== undefined &&
    (paths.has(path) || (!skipped.has(path) && existsSync(onDisk(join(imported.folder, path)))));
  return site.photos.filter((id) => !ids.has(id) && !isThere(earlierPaths?.get(id))).length;
}

export async function publish(args: string[], signal: AbortSignal): Promise<void> {
  const { values, positionals } = parsed(asTyped(args), OPTIONS);
  const folder = readableFolder(theFolder(positionals));
  if (!values.out) throw misuse('Say where the site goes, with --out DIR.');
  const wishes = wishesOf(values);
  const out = realPathOf(values.out);
  if (liesIn(realPathOf(folder), out))
    throw new Error(
      `The site can't go into ${values.out}, which holds the originals. Choose another folder.`,
    );
  const isFile = /\.html?$/i.test(values.out) && !namesFolder(values.out);
  if (isFile && wishes.kind !== 'file')
    throw new Error(`This kind of site is a folder. To write the one file ${values.out}, add --kind file.`);
  await (isFile ? withOneFile : withSiteFolder)(out, (site) =>
    publishTo(site, { folder, out, wishes, values }, signal),
  );
}

async function publishTo(
  site: Destination,
  { folder, out, wishes, values }: Request,
  signal: AbortSignal,
): Promise<void> {
  const order = oneOf('order', values.order, ['time', 'name']);
  const imported = await readFolder(folder, signal, out);
  const { catalogue } = imported;
  const cache = new Cache(`site ${realPathOf(folder)}\0${out}`, build().checksum);
  const sources = new Cache(`paths ${realPathOf(folder)}\0${out}`, '');
  const workshop = await folderWorkshop(imported, cache);
  const missing = await countMissing(
    site,
    choose(workshop.core, catalogue.filed(), catalogue.defaultKeySettings),
    sources,
    imported,
  );
  if (!values.force) checkLosses(imported, { earlier: site.photos.length, missing });

  const leftOut = (values['leave-out'] ?? []).flatMap((path) => allBehind(path, imported));
  if (leftOut.length > 0) await compare(imported, signal);
  const included = (values.include ?? []).map((path) => asRead(path, imported));
  const wanted = photosWithout(leftOut, imported, included, values.videos);
  const screening = await screenVideos(
    workshop,
    wanted.filter(({ video }) => video),
    {
      kind: wishes.kind,
      count: wanted.length,
      onProgress: (done, total) => showProgress('Making videos', done, total),
    },
    signal,
  );
  signal.throwIfAborted();
  for (const { photo, why } of screening.refused) say(printable(`Left out ${firstPathOf(photo)}: ${why}.`));
  const photos = wanted.filter(({ id, video }) => !video || screening.plans.has(id));
  if (photos.length === 0) throw new Error('Everything is left out. Nothing was changed.');
  refuseTooMany(photos.length);
  const cover =
    values.cover === undefined ? undefined : coverAmong(photos, asRead(values.cover, imported), imported);
  const ids = photos.map(({ id }) => id);
  const subjects =
    values.subjects && wishes.kind !== 'file'
      ? await (await import('./subjects.ts')).subjectsOf(imported, ids, signal)
      : undefined;
  const { descriptions } = catalogue.filed(ids);
  const chosen = choose(workshop.core, { photos, descriptions }, catalogue.defaultKeySettings, {
    order: order === 'time' ? 'time' : 'given',
    cover: cover?.id,
    subjects,
    videos: screening.plans,
  });

  const side =
    wishes.side ??
    (await planSite(workshop, chosen, wishes, signal, photos.length, bytesOfVideos(screening))).side;
  let made = { photos: 0, videos: 0, previews: 0, bytes: 0 };
  const files = makeSite(workshop, chosen, { ...wishes, side }, signal, (progress) => {
    made = progress;
    showProgress('Making pictures', progress.photos, photos.length);
  });
  const { written, removed, changedByOthers } = await site.replaceWith(
    files,
    chosen.photos.map(({ siteId }) => siteId),
  );
  await sources.set(
    'paths',
    new Map(chosen.photos.map(({ siteId, source }) => [siteId, firstPathOf(source)])),
  );
  await cache.sweep();

  for (const path of changedByOthers)
    say(`Kept ${path}, which the site no longer needs: it was changed since it was written.`);
  if (made.previews > 0)
    say(
      `${counted(made.previews, 'picture')} came from a preview, since the original could not be read again.`,
    );
  if (made.bytes > PAGES_LIMIT_BYTES)
    say(`That is more than the ${formatBytes(PAGES_LIMIT_BYTES)} that GitHub Pages takes.`);
  const size = side > 0 ? `up to ${formatNumber(side)} px` : 'thumbnails only';
  say(
    `Published ${countedWithVideos(photos.length, made.videos)} (${size}, ${formatBytes(made.bytes)}) to ${values.out}: ${counted(written, 'file')} written, ${formatNumber(removed)} removed.`,
  );
}

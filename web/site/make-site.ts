import type { PhotoId } from '../catalogue/photo.ts';
import { escaped } from './captions.ts';
import { CREDITS_PATH, coverPath, picturePath, thumbnailPath } from './gallery-format.ts';
import { FILE_LIST_PATH, type HostedKind, README_PATH, readme } from './hosting.ts';
import { kitOf, ONE_FILE_STYLE_PATH } from './kit.ts';
import { ONE_FILE_LIMIT_BYTES, oneFile, oneFileBytes, TOO_LARGE_FOR_ONE_FILE } from './one-file.ts';
import { coverOf, needsOwnCover, PREVIEW_SIDE, pictureOf, thumbnailBudget, thumbnailOf } from './pictures.ts';
import { type Chosen, draftOf, type SiteFile, type SiteOptions, type Source, UNTITLED } from './site.ts';
import { videoFiles } from './videos.ts';
import type { Jpeg, Workshop } from './workshop.ts';

export interface Progress {
  photos: number;
  /** How many of those are videos. */
  videos: number;
  /** Those whose picture had to be made from the preview. */
  previews: number;
  bytes: number;
}

/** The results in order, with the work running a little ahead. */
async function* ahead<Item, Result>(
  items: Item[],
  atOnce: number,
  work: (item: Item) => Promise<Result>,
): AsyncGenerator<Result> {
  const started: Promise<Result>[] = [];
  for (const item of items) {
    const result = work(item);
    // A failure is thrown in its turn.
    result.catch(() => {});
    if (started.push(result) === atOnce) yield started.shift() as Promise<Result>;
  }
  yield* started;
}

async function* kitFiles(
  workshop: Workshop,
  kind: HostedKind,
  options: SiteOptions,
): AsyncGenerator<SiteFile> {
  yield { path: '.nojekyll', content: '' };
  yield { path: README_PATH, content: readme(kind) };
  // The mark tells a browser that it is UTF-8, where the host does not.
  if (options.credits) yield { path: CREDITS_PATH, content: `\uFEFF${options.credits}` };
  const title = escaped(options.title.trim() || UNTITLED);
  for (const { path, content } of await kitOf(workshop, kind)) {
    const titled = (html: string) => html.replace(/(?<=<title>)[^<]*/, () => title);
    yield {
      path,
      content:
        path === 'index.html' ? titled(await content.text()) : new Uint8Array(await content.arrayBuffer()),
    };
  }
}

/** Ends with the list of the files that Git is to push. */
async function* withList(files: AsyncGenerator<SiteFile>): AsyncGenerator<SiteFile> {
  let list = `${FILE_LIST_PATH}\n`;
  for await (const file of files) {
    if (file.path !== README_PATH) list += `${file.path}\n`;
    yield file;
  }
  yield { path: FILE_LIST_PATH, content: list };
}

/**
 * A site's files, made as they are asked for. An album in one file is a site of `index.html` alone. Abort the
 * signal afterwards, too: that ends its worker.
 */
export async function* makeSite(
  workshop: Workshop,
  chosen: Chosen,
  options: SiteOptions,
  signal: AbortSignal,
  onProgress: (progress: Progress) => void,
): AsyncGenerator<SiteFile> {
  const previews = new Set<PhotoId>();
  const tally = { photos: 0, videos: 0, bytes: 0 };
  const side = options.side || PREVIEW_SIDE;
  const cover = chosen.photos[chosen.cover] as Chosen['photos'][number];
  const report = () => onProgress({ ...tally, previews: previews.size });
  const descriptions = chosen.descriptions.slice();
  const draft = () =>
    draftOf({ ...chosen, descriptions }, options, (photo) =>
      photo.plan
        ? { width: photo.width, height: photo.height }
        : workshop.core.fitWithin(photo, previews.has(photo.id) ? PREVIEW_SIDE : side),
    );

  async function pictureFor(source: Source): Promise<Jpeg> {
    const { picture, isPreview } = await pictureOf(workshop, source, { side }, signal);
    if (isPreview && options.side > 0 && !source.video) previews.add(source.id);
    return picture;
  }

  async function filesOf([at, { source, siteId }]: [number, Chosen['photos'][number]]): Promise<SiteFile[]> {
    const hasPictures = options.side > 0;
    // The library's preview and description may show more than this picture does.
    const differs = source.frame !== undefined || Boolean(source.hasBorrowedPreview);
    const picture = hasPictures || differs ? await pictureFor(source) : undefined;
    if (differs && picture) {
      const description = workshop.core.publicDescriptions(
        (await workshop.describe(picture, signal)).slice(),
      );
      descriptions.set(description, at * description.length);
    }
    const budget = thumbnailBudget(chosen.photos.length);
    return [
      { path: thumbnailPath(siteId), content: await thumbnailOf(workshop, source, budget, signal, picture) },
      ...(hasPictures && picture ? [{ path: picturePath(siteId), content: picture }] : []),
    ];
  }

  async function* hostedFiles(kind: HostedKind): AsyncGenerator<SiteFile> {
    yield* kitFiles(workshop, kind, options);
    let at = 0;
    for await (const files of ahead([...chosen.photos.entries()], workshop.photosAtOnce, filesOf)) {
      const isVideo = chosen.photos[at++]?.source.plan !== undefined;
      tally.photos += Number(!isVideo);
      yield* files;
    }
    for await (const file of videoFiles(workshop, chosen, signal)) {
      tally.photos++;
      tally.videos++;
      yield file;
    }
    if (kind === 'gallery' && needsOwnCover(side))
      yield { path: coverPath(cover.siteId), content: await coverOf(workshop, cover.source, side, signal) };
    const pages = await workshop.pages(draft(), signal);
    for (let files = await pages.next(); files.length > 0; files = await pages.next()) yield* files;
  }

  async function* theOneFile(): AsyncGenerator<SiteFile> {
    const pictures: Jpeg[] = [];
    let pictureBytes = 0;
    const made = ahead(chosen.photos, workshop.photosAtOnce, ({ source }) => pictureFor(source));
    for await (const picture of made) {
      signal.throwIfAborted();
      pictureBytes += picture.length;
      tally.photos = pictures.push(picture);
      tally.bytes = oneFileBytes(tally.photos, pictureBytes);
      if (tally.bytes > ONE_FILE_LIMIT_BYTES) throw new Error(TOO_LARGE_FOR_ONE_FILE);
      report();
    }
    const style = await (await workshop.kitFile(ONE_FILE_STYLE_PATH)).text();
    const content = oneFile(draft(), pictures, await coverOf(workshop, cover.source, side, signal), style);
    tally.bytes = 0;
    yield { path: 'index.html', content };
  }

  for await (const { path, content } of options.kind === 'file'
    ? theOneFile()
    : withList(hostedFiles(options.kind))) {
    signal.throwIfAborted();
    const bytes = typeof content === 'string' ? new TextEncoder().encode(content) : content;
    tally.bytes += bytes.length;
    report();
    yield { path, content: bytes };
  }
}

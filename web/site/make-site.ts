import type { PhotoId } from '../catalogue/photo.ts';
import { picturePath, thumbnailPath } from './gallery-format.ts';
import { readme } from './hosting.ts';
import { PREVIEW_SIDE, pictureOf, thumbnailBudget, thumbnailOf } from './pictures.ts';
import { type Chosen, draftOf, type SiteFile, type SiteOptions } from './site.ts';
import type { Workshop } from './workshop.ts';
import { escaped } from './xhtml.ts';

/** Enough to keep eight workers busy. Memory holds this many photos, however many there are. */
const PHOTOS_AT_ONCE = 12;

export interface Progress {
  photos: number;
  /** Those whose picture had to be made from the preview. */
  previews: number;
  bytes: number;
}

/** The results in order, with the work running a little ahead. */
async function* ahead<Item, Result>(
  items: Item[],
  work: (item: Item) => Promise<Result>,
): AsyncGenerator<Result> {
  const started: Promise<Result>[] = [];
  for (const item of items) {
    const result = work(item);
    // A failure is thrown in its turn.
    result.catch(() => {});
    if (started.push(result) === PHOTOS_AT_ONCE) yield started.shift() as Promise<Result>;
  }
  yield* started;
}

async function* kitFiles(workshop: Workshop, { kind, title }: SiteOptions): AsyncGenerator<SiteFile> {
  yield { path: '.nojekyll', content: '' };
  yield { path: 'README.txt', content: readme(kind) };
  for (const { path, content } of await workshop.kit(kind)) {
    const titled = (html: string) => html.replace(/(?<=<title>)[^<]*/, () => escaped(title));
    yield {
      path,
      content:
        path === 'index.html' ? titled(await content.text()) : new Uint8Array(await content.arrayBuffer()),
    };
  }
}

/** A site's files, made as they are asked for. Abort the signal afterwards, too: that ends its worker. */
export async function* makeSite(
  workshop: Workshop,
  chosen: Chosen,
  options: SiteOptions,
  signal: AbortSignal,
  onProgress: (progress: Progress) => void,
): AsyncGenerator<SiteFile> {
  const previews = new Set<PhotoId>();
  const budget = thumbnailBudget(chosen.photos.length);
  const tally = { photos: 0, bytes: 0 };

  async function filesOf({ source, siteId }: Chosen['photos'][number]): Promise<SiteFile[]> {
    const files = [
      { path: thumbnailPath(siteId), content: await thumbnailOf(workshop, source, budget, signal) },
    ];
    if (options.side === 0) return files;
    const { picture, isPreview } = await pictureOf(workshop, source, options.side, signal);
    if (isPreview) previews.add(source.id);
    return [...files, { path: picturePath(siteId), content: picture }];
  }

  async function* allFiles(): AsyncGenerator<SiteFile> {
    yield* kitFiles(workshop, options);
    for await (const files of ahead(chosen.photos, filesOf)) {
      tally.photos++;
      yield* files;
    }
    const draft = draftOf(chosen, options, ({ id }) => (!previews.has(id) && options.side) || PREVIEW_SIDE);
    const pages = await workshop.pages(draft, signal);
    for (let files = await pages.next(); files.length > 0; files = await pages.next()) yield* files;
  }

  for await (const { path, content } of allFiles()) {
    signal.throwIfAborted();
    const bytes = typeof content === 'string' ? new TextEncoder().encode(content) : content;
    tally.bytes += bytes.length;
    onProgress({ ...tally, previews: previews.size });
    yield { path, content: bytes };
  }
}

// One import, from the listing of its sources to the removal of what is gone from them.
import { fileNameOf } from '../../catalogue/photo.ts';
import {
  liesInAppleExport,
  liesInTakeout,
  likelyTime,
  liveStemOf,
  namedAsPicture,
  namedAsRaw,
  namedAsVideo,
} from '../../media/names.ts';
import type { Claim } from '../follow/listing.ts';
import type { Unread } from '../follow/plan.ts';
import type { Mount } from '../follow/roots.ts';
import { belowTop, foldersAbove } from '../locations.ts';
import { fileInOrder } from './in-order.ts';
import { isPlainFile, Lister, lastNameFirst } from './listing.ts';
import { claimant, listed, mounted, presencesOf, takeSamples } from './mount.ts';
import { Readings, type Run } from './reading.ts';
import type { FoundFile, Source } from './tree.ts';

export type { Run };

/**
 * Listing a large tree takes seconds, so the newest few of the first files listed are filed meanwhile.
 * These are counts and not times, so that the same drop always gives the same order.
 */
export const HEAD_START = { among: 400, files: 40 };

const mayBePartner = (path: string): boolean => namedAsRaw(path) || namedAsVideo(path);

/** A RAW file or a clip comes after the photo that it may belong to. */
function newestFirst<Item>(items: Item[], fileOf: (item: Item) => FoundFile): Item[] {
  const paths = items.map((item) => fileOf(item).location.path);
  const stems = new Set(
    paths.some(mayBePartner)
      ? paths.filter((path) => namedAsPicture(path) && !namedAsRaw(path)).map(liveStemOf)
      : [],
  );
  // The times are worked out beforehand, since a sort compares each file many times.
  const ranked = items.map((item) => {
    const { location } = fileOf(item);
    const waits = stems.size > 0 && mayBePartner(location.path) && stems.has(liveStemOf(location.path));
    return { item, path: location.path, time: likelyTime(location), waits: Number(waits) };
  });
  ranked.sort((a, b) => a.waits - b.waits || b.time - a.time || lastNameFirst(a.path, b.path));
  return ranked.map(({ item }) => item);
}

class Import {
  /** With their places in the library. */
  files: FoundFile[] = [];
  readonly #run: Run;
  readonly #gone: string[] = [];
  /** The folders that stay out for a file in them, by their paths in the library. */
  readonly #marked: string[] = [];
  #headStart: Promise<void> | undefined;
  /** What the head start has read, which is counted already. */
  #early: { files: FoundFile[]; readings: Readings } | undefined;

  constructor(run: Run) {
    this.#run = run;
  }

  async #fileAll(unread: Unread[], readings: Readings): Promise<void> {
    this.#run.tally.counts.total += unread.length;
    this.#run.tally.show();
    await fileInOrder(unread, ({ at, sidecars }) => readings.photo(at, sidecars), this.#run);
  }

  #startEarly(candidates: FoundFile[], mount: Mount): void {
    const files = newestFirst(candidates, (file) => file)
      .filter(({ location }) => !mayBePartner(location.path))
      .slice(0, HEAD_START.files)
      .map((file) => mounted(file, mount));
    this.#early = { files, readings: new Readings(files, this.#run) };
    this.#run.onFound?.(files);
    this.#headStart = this.#fileAll(
      files.map((_, at) => ({ at, sidecars: [] })),
      this.#early.readings,
    );
    this.#headStart.catch(() => {});
  }

  #count(files: FoundFile[]): void {
    const { tally, signal } = this.#run;
    signal.throwIfAborted();
    const before = tally.counts.listed ?? 0;
    tally.counts.listed = before + files.length;
    if ((before % HEAD_START.among) + files.length >= HEAD_START.among) tally.show();
  }

  async #follow(source: Source, claim: Claim): Promise<void> {
    const { target, tally } = this.#run;
    const { node, handle, wanted } = source;
    const lister = new Lister(tally);
    const skippedBefore = tally.counts.skipped.length;
    const found: FoundFile[] = [];
    const plain: FoundFile[] = [];
    let early: Mount | undefined;
    for await (const { files, isPlain } of lister.through(node)) {
      this.#count(files);
      found.push(...files);
      if (this.#early || plain.length >= HEAD_START.among || !isPlain) continue;
      // An export may have a photo's sidecar in another part, and that may say that it is private.
      plain.push(
        ...files.filter(({ location: { path } }) => !liesInTakeout(path) && !liesInAppleExport(path)),
      );
      if (plain.length < HEAD_START.among) continue;
      const names = Array.from(foldersAbove(plain.map(({ location }) => location.path)), fileNameOf);
      early = await target.mountEarly(claim, names, handle);
      if (early) this.#startEarly(plain, early);
    }
    if (found.length === 0) {
      const known =
        wanted ?? [...claim.relations].find(([, it]) => it.kind === 'within' && it.path === '')?.[0];
      if (known === undefined) return;
      tally.counts.findings.push({ kind: 'unreachable', folder: known });
      // That says it all for a folder, whereas an archive may be damaged.
      if ('children' in node && lister.unseen[0] === node.name) {
        tally.counts.skipped = tally.counts.skipped.filter(({ path }) => path !== node.name);
        tally.counts.incomplete--;
      }
      return;
    }

    const requests = await target.compareFolder(claim, found.map(listed));
    const result = await target.mountFolder(await takeSamples(requests, found, this.#run), handle, early);
    if (!result)
      return void tally.counts.findings.push({ kind: 'mistaken', folder: wanted ?? '', picked: node.name });
    const { mount, absent } = result;
    const files = found.map((file) => mounted(file, mount));
    const unseenPaths = new Set(lister.unseen);
    for (const skipped of tally.counts.skipped.slice(skippedBefore))
      if (unseenPaths.has(skipped.path)) skipped.path = mount.path + belowTop(skipped.path);
    this.files = this.files.concat(files);
    this.#run.onFound?.(files);

    const presences = await presencesOf(absent, source, lister, found);
    for (const [path, presence] of presences) if (presence === 'gone') this.#gone.push(mount.path + path);
    for (const path of lister.marked.keys()) this.#marked.push(mount.path + belowTop(path));
    const folder = mount.path;
    const hasHandle = handle !== undefined || claim.relations.has(folder);
    tally.counts.findings.push({ kind: 'followed', folder, hasHandle, source });
    if (source.listedBy !== 'handle' || 'file' in node) return;
    const unseen = [...presences.values()].filter((presence) => presence === 'disallowed').length;
    tally.counts.findings.push({ kind: 'partly seen', folder, unseen });
  }

  /** Resolves to the loose files. */
  async list(sources: Source[]): Promise<FoundFile[]> {
    const loose: FoundFile[] = [];
    try {
      const folders = sources.filter(({ node }) => !isPlainFile(node));
      folders.sort((a, b) => lastNameFirst(a.node.name, b.node.name));
      if (folders.length > 0) {
        const claimOf = await claimant(this.#run);
        for (const source of folders) await this.#follow(source, await claimOf(source));
      }
      const nodes = sources.map(({ node }) => node).filter(isPlainFile);
      for await (const { files } of new Lister(this.#run.tally).files(nodes)) {
        this.#count(files);
        loose.push(...files);
      }
    } finally {
      this.#run.tally.counts.listed = undefined;
      await this.#headStart;
    }
    this.files = this.files.concat(loose);
    this.#run.onFound?.(loose);
    return loose;
  }

  async read(loose: FoundFile[]): Promise<void> {
    const { target, tally } = this.#run;
    const { counts } = tally;
    const plan = await target.planImport(loose.map(listed), this.#gone);
    const readings = new Readings(this.files, this.#run);
    const early = new Map(this.#early?.files.map(({ location }, at) => [location.path, at]));
    const earlyOthers = new Map(this.#early?.readings.others);
    const unread = plan.unread.filter(({ at }) => {
      const position = early.get((this.files[at] as FoundFile).location.path);
      const other = earlyOthers.get(position ?? -1);
      if (other) readings.others.push([at, other]);
      return position === undefined;
    });
    counts.known += plan.counts.known - (early.size - (plan.unread.length - unread.length));
    counts.videos += plan.counts.video;
    counts.others += plan.counts.other + plan.counts.sidecar;
    counts.removed += plan.counts.removed;

    let news: Awaited<ReturnType<typeof target.noteOthers>>;
    try {
      await this.#fileAll(
        newestFirst(unread, ({ at }) => this.files[at] as FoundFile),
        readings,
      );
      const sidecars = plan.sidecars.filter((at) => !readings.hasRead(at));
      counts.total += sidecars.length;
      await fileInOrder(sidecars, (at) => readings.sidecar(at).then(() => () => undefined), this.#run);
    } finally {
      // Also after a cancel, so that a photo is withdrawn as soon as its sidecar has been seen.
      news = await target.noteOthers(readings.others, this.#marked);
      const wasRead = new Set(plan.unread.map(({ at }) => at));
      const unnoticed = news.keptOut.filter(({ at }) => !wasRead.has(at));
      for (const { at, sidecars } of news.keptOut) readings.keepOut(at, sidecars);
      counts.withdrawn += news.withdrawn;
      counts.updated += Math.max(0, news.changed.length - news.turned.length);
      counts.known = Math.max(0, counts.known - unnoticed.length - news.changed.length);
    }
    await this.#fileAll(news.turned, readings);
    await this.#fileAll(await target.releaseClips(), readings);

    const { gone, kept, resembling } = await target.finishImport();
    counts.gone += gone.length;
    for (const resemblance of resembling) counts.findings.push({ kind: 'resembles', ...resemblance });
    for (const { folder, ids } of kept) counts.findings.push({ kind: 'missing', folder, ids });
  }
}

/** Lists, reads and files one drop. Resolves to every possible photo and sidecar in it. New photos get the time `added`. */
export async function runImport(
  sources: Source[],
  run: Run & { added?: number },
): Promise<{ files: FoundFile[] }> {
  await run.target.beginImport(run.revives, run.added);
  const running = new Import(run);
  try {
    await running.read(await running.list(sources));
    return { files: running.files };
  } finally {
    await run.target.endImport();
  }
}

// A disk in memory with Chromium's handles, and a library that follows it. A photo's file is a line of JSON.
import { createHash } from 'node:crypto';
import { FACTS_VERSION } from '../../web/catalogue/photo.ts';
import { Refusal } from '../../web/media/refusal.ts';
import { withSidecars } from '../../web/media/sidecars.ts';
import { sourceOfHandle } from '../../web/store/import/handles.ts';
import { runImport } from '../../web/store/import/run.ts';
import { Tally } from '../../web/store/import/tally.ts';
import { sourcesOfFiles } from '../../web/store/import/tree.ts';
import { memoryBackend } from '../../web/store/memory-backend.ts';
import { bytesOf, openTab } from './library.ts';
import { seeded } from './random.ts';

/** `picture` names its picture data, and `look` what it shows, where two pictures look alike. */
export const photo = (picture, facts = {}) => JSON.stringify({ picture, ...facts });

export const hashOf = (content) => createHash('sha256').update(content).digest('hex').slice(0, 32);

export function readingOf(text, { name = '', orientation = undefined } = {}) {
  if (text === 'broken') throw new Refusal('It is damaged.');
  if (!text.startsWith('{"picture"')) return { kind: text === 'film' ? 'video' : 'other' };
  const { picture, look = picture, turn, ...facts } = JSON.parse(text);
  const shown = orientation ?? turn ?? 1;
  const random = seeded(Number.parseInt(hashOf(`${look} ${shown}`).slice(0, 7), 16));
  const read = {
    id: hashOf(text),
    pictureHash: hashOf(`picture ${picture}`),
    factsVersion: FACTS_VERSION,
    ...(shown > 4 ? { width: 300, height: 400 } : { width: 400, height: 300 }),
    ...(orientation && { orientation }),
    ...(facts.taken && { takenFrom: 'exif' }),
    ...facts,
    description: Uint8Array.from({ length: 236 }, (_, at) =>
      at % 14 === 0 || at >= 172 ? random.below(250) : 0,
    ),
    thumbnail: bytesOf(`${picture}`),
  };
  const { locations: _, ...named } = withSidecars({ ...read, locations: [{ path: name }] }, []);
  return { kind: 'photo', photo: named };
}

export const isDisallowed = (name) => /[?:]|[. ]$|^con$/i.test(name);
const lastOf = (path) => path.split('/').at(-1);
const notFound = () => new DOMException('', 'NotFoundError');

class Handle {
  #disk;

  constructor(disk, path, kind) {
    this.#disk = disk;
    Object.assign(this, { path, kind, name: lastOf(path) });
  }

  async isSameEntry({ path }) {
    return path === this.path;
  }

  async resolve({ path }) {
    return path.startsWith(`${this.path}/`) ? path.slice(this.path.length + 1).split('/') : null;
  }

  async getFile() {
    return this.#disk.fileAt(this.path);
  }

  async getFileHandle(name) {
    return this.#child(name, 'file');
  }

  async getDirectoryHandle(name) {
    return this.#child(name, 'directory');
  }

  async *keys() {
    yield* this.#disk.namesIn(this.path).filter((name) => !isDisallowed(name));
  }

  async *values() {
    for await (const name of this.keys()) yield this.#disk.handle(`${this.path}/${name}`);
  }

  #child(name, kind) {
    if (isDisallowed(name)) throw new TypeError('Name is not allowed.');
    if (!this.#disk.namesIn(this.path).includes(name)) throw notFound();
    const child = this.#disk.handle(`${this.path}/${name}`);
    if (child.kind !== kind) throw new DOMException('', 'TypeMismatchError');
    return child;
  }
}

export class Disk {
  /** By path. */
  files = new Map();
  /** Folders that refuse to be listed. */
  locked = new Set();
  #clock = 1e12;

  constructor(files = {}) {
    this.writeAll(files);
  }

  write(path, content, modified = ++this.#clock) {
    this.files.set(path, { content, modified });
  }

  writeAll(files) {
    for (const [path, content] of Object.entries(files)) this.write(path, content);
  }

  /** The paths of the file, or of all in the folder. */
  under(path) {
    return [...this.files.keys()].filter((other) => `${other}/`.startsWith(`${path}/`));
  }

  remove(path) {
    for (const other of this.under(path)) this.files.delete(other);
  }

  /** With its times, as Finder and Explorer do. */
  copy(from, to) {
    for (const path of this.under(from)) this.files.set(to + path.slice(from.length), this.files.get(path));
  }

  move(from, to) {
    this.copy(from, to);
    this.remove(from);
  }

  editMetadata(path, facts) {
    this.write(path, JSON.stringify({ ...JSON.parse(this.files.get(path).content), ...facts }));
  }

  namesIn(folder) {
    if (this.locked.has(folder)) throw new DOMException('', 'NotAllowedError');
    const names = new Set(this.under(folder).map((path) => path.slice(folder.length + 1).split('/')[0]));
    if (names.size === 0) throw notFound();
    return [...names];
  }

  fileAt(path) {
    if (!this.files.has(path)) throw notFound();
    const { content, modified } = this.files.get(path);
    return new File([content], lastOf(path), { lastModified: modified });
  }

  handle(path) {
    return new Handle(this, path, this.files.has(path) ? 'file' : 'directory');
  }

  #node(path) {
    const name = lastOf(path);
    if (this.files.has(path)) return { name, file: async () => this.fileAt(path) };
    return { name, children: async () => this.namesIn(path).map((child) => this.#node(`${path}/${child}`)) };
  }

  dropped(path) {
    return { node: this.#node(path), handle: this.handle(path) };
  }

  picked(path) {
    const start = path.length - lastOf(path).length;
    return sourcesOfFiles(
      this.under(path).map((it) => Object.assign(this.fileAt(it), { webkitRelativePath: it.slice(start) })),
    )[0];
  }
}

/** Each way of adding resolves to the import's counts, with `reads`, the paths of the files that were read. */
export async function follower(disk = new Disk(), options = {}) {
  const opened = await openTab({ backend: memoryBackend(), ...options });
  // Storage keeps only a handle's fields.
  const revived = ({ handle, ...root }) => ({
    ...root,
    handle: handle && new Handle(disk, handle.path, handle.kind),
  });
  const tab = { ...opened, roots: async () => (await opened.roots()).map(revived) };

  async function run(sources, { read = undefined, ...overrides } = {}) {
    const tally = new Tally();
    const reads = [];
    const reader = {
      async read(file, readOptions, signal) {
        reads.push(file.location.path);
        await read?.(file, signal);
        return readingOf(await (await file.open()).text(), readOptions);
      },
      sniff: async (head) => (Buffer.from(head).toString().startsWith('{"picture"') ? 'picture' : 'other'),
    };
    const signal = new AbortController().signal;
    await runImport(sources, { target: tab, reader, tally, signal, concurrency: 6, ...overrides });
    const skipped = Object.fromEntries(tally.counts.skipped.map(({ path, cause }) => [path, cause]));
    const found = (kind) => tally.counts.findings.find((finding) => finding.kind === kind);
    return { ...tally.counts, skipped, reads, found };
  }

  const photos = () => tab.store.view.all();
  return {
    ...tab,
    disk,
    run,
    drop: (path, more) =>
      run(
        [path].flat().map((it) => disk.dropped(it)),
        more,
      ),
    pick: (path, more) =>
      run(
        [path].flat().map((it) => disk.picked(it)),
        more,
      ),
    reconnect: (name, path) => run([sourceOfHandle(disk.handle(path), name)]),
    async rescan(name) {
      const { handle } = (await tab.roots()).find((root) => root.name === name);
      return run([sourceOfHandle(handle, name)]);
    },
    photos,
    at: (path) => photos().find(({ locations }) => locations.some((it) => it.path === path)),
    /** Each photo's paths in one string, sorted. */
    paths: () =>
      photos()
        .map(({ locations }) => locations.map(({ path }) => path).join(' + '))
        .sort(),
    rootNames: async () => (await tab.roots()).map(({ name }) => name).sort(),
    /** The names of the photos' pictures, in filing order. */
    pictures: async () =>
      (await tab.store.thumbnails(photos().map(({ id }) => id))).map((bytes) =>
        Buffer.from(bytes).toString(),
      ),
  };
}

/** So many photos in a folder, as "0.jpg" and on, a minute apart. Their pictures are named after the folder. */
export function roll(folder, count) {
  const start = Number.parseInt(hashOf(folder).slice(0, 7), 16) * 1000;
  const takenOf = (index) => new Date(start + index * 60_000).toISOString().slice(0, 19);
  return Object.fromEntries(
    Array.from({ length: count }, (_, at) => [
      `${folder}/${at}.jpg`,
      photo(`${folder} ${at}`, { taken: takenOf(at) }),
    ]),
  );
}

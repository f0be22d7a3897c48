import loadCore, {
  type Catalogue as CoreCatalogue,
  type MainModule,
  type Navigator,
  type Ranker,
} from '#wasm/catalogue';
import { type AlbumContents, Albums } from './albums.ts';
import { LabelNumbers } from './label-numbers.ts';
import { type FiledPhotos, folderOf, type KeySettings, type Photo, type PhotoId } from './photo.ts';
import { albumLabel } from './query.ts';
import { shotOf } from './shot.ts';

type Size = ReturnType<MainModule['fitWithin']>;

/** Photos that stand alone whatever they look like, and those chosen to keep. */
interface StackChoices {
  apart: PhotoId[];
  keepers: PhotoId[];
}

/** The keys under which two maps hold different things. */
const changedKeys = <Value>(before: Map<PhotoId, Value>, after: Map<PhotoId, Value>): PhotoId[] =>
  [...new Set([...before.keys(), ...after.keys()])].filter(
    (id) => String(before.get(id)) !== String(after.get(id)),
  );

/** The photos in memory. The core knows them by index; this pairs each index with an id and a record. */
export class Catalogue {
  readonly core: CoreCatalogue;
  readonly ranker: Ranker;
  readonly albums: Albums;
  labels: LabelNumbers;
  /** Rises with every change. */
  revision = 0;
  /** Rises when photos come or go, or their files do. */
  filesRevision = 0;
  /** A removed photo leaves a gap, so that indices stay put. */
  private readonly photos: (Photo | undefined)[] = [];
  private readonly pages: Navigator;
  private readonly indices = new Map<PhotoId, number>();
  private correctedDates = new Map<PhotoId, string>();
  private takenOff = new Map<PhotoId, string[]>();
  private stackChoices?: StackChoices;
  private hasLeftOut = false;

  /** Outside a browser, pass the module's bytes as `wasmBinary`. */
  static async create(options?: { wasmBinary: Uint8Array }): Promise<Catalogue> {
    return new Catalogue(await loadCore(options));
  }

  private constructor(readonly module: MainModule) {
    this.core = new module.Catalogue();
    this.ranker = new module.Ranker(this.core);
    this.pages = new module.Navigator(this.ranker);
    this.labels = new LabelNumbers(this.core);
    this.albums = new Albums((id, photos) => {
      const indices = this.indicesOf(photos);
      this.core.setList(this.labels.of(albumLabel(id)), indices);
      return indices.length;
    });
  }

  /** Albums catch up here, once, and not for each of the hundreds of batches in which a library arrives. */
  get navigator(): Navigator {
    this.albums.catchUp();
    return this.pages;
  }

  get size(): number {
    return this.indices.size;
  }

  /** One more than the highest index given out. */
  get indexCount(): number {
    return this.photos.length;
  }

  get defaultKeySettings(): KeySettings {
    return this.module.defaultKeySettings();
  }

  get keyRules(): string[] {
    return this.module.keyRules();
  }

  get descriptionBytes(): number {
    return this.module.descriptionBytes;
  }

  get keyBytes(): number {
    return this.module.keyBytes;
  }

  /** Whether a file or folder is that folder, or lies under it. */
  isInFolder(path: string, folder: string): boolean {
    return this.module.liesIn(path, folder);
  }

  /** The size at which a picture's long side is at most `side`. */
  fitWithin({ width, height }: Size, side: number): Size {
    return this.module.fitWithin(width, height, side);
  }

  get(id: PhotoId): Photo | undefined {
    return this.photos[this.indices.get(id) ?? -1];
  }

  /** The photo that the core means by this index, as it is stored. */
  at(index: number): Photo {
    return this.photos[index] as Photo;
  }

  /** The same as the user knows it: with its corrected date, and without its copies in left-out folders. */
  shown(index: number): Photo {
    let photo = this.at(index);
    const taken = this.correctedDates.get(photo.id);
    if (taken) photo = { ...photo, taken, takenFrom: 'user' };
    if (!this.hasLeftOut || photo.locations.length < 2) return photo;
    const locations = photo.locations.filter(
      ({ path }) => !this.core.isLeftOut(this.labels.of(`folder:${folderOf(path)}`)),
    );
    return locations.length > 0 ? { ...photo, locations } : photo;
  }

  indexOf(id: PhotoId): number | undefined {
    return this.indices.get(id);
  }

  /** The core's indices of those photos that are here. */
  indicesOf(ids: Iterable<PhotoId> = this.indices.keys()): Uint32Array<ArrayBuffer> {
    const found: number[] = [];
    for (const id of ids) {
      const index = this.indices.get(id);
      if (index !== undefined) found.push(index);
    }
    return new Uint32Array(found);
  }

  /** Of nested labels, the innermost. Those that the user took off are not among them. */
  labelsOf(id: PhotoId, family: string): { label: string; membership: number }[] {
    return Array.from(this.indicesOf([id]))
      .flatMap((index) => this.navigator.labels(index))
      .filter((each) => each.family === family)
      .map(({ label, membership }) => ({ label, membership }));
  }

  /** In filing order. */
  all(): Photo[] {
    return this.photos.filter((photo) => photo !== undefined);
  }

  /** These photos in the order given, or all in filing order. */
  filed(ids?: Iterable<PhotoId>): FiledPhotos {
    const indices = this.indicesOf(ids);
    return {
      photos: Array.from(indices, (index) => this.at(index)),
      descriptions: this.core.descriptions(indices),
      keys: this.core.keys(indices),
    };
  }

  /** The keys that these photos get if they are added next, in this order. Changes nothing. */
  chooseKeys(descriptions: Uint8Array<ArrayBuffer>, settings: KeySettings): Uint8Array<ArrayBuffer> {
    return this.core.chooseKeys(descriptions, settings);
  }

  /** None of the photos may be here already. */
  add({ photos, descriptions, keys }: FiledPhotos): void {
    const dates = new TextEncoder().encode(photos.map((photo) => this.dateOf(photo)).join('\n'));
    this.core.add(descriptions, keys, dates, this.labels.ofFacts(photos));
    for (const photo of photos) this.indices.set(photo.id, this.photos.push(photo) - 1);
    if (this.takenOff.size > 0)
      this.takeOff(photos.map(({ id }) => id).filter((id) => this.takenOff.has(id)));
    this.albums.photosCame();
    if (this.stackChoices) this.setStackChoices(this.stackChoices);
    this.filesChanged();
  }

  /** Takes a photo's new locations or facts. */
  update(photo: Photo): void {
    for (const index of this.indicesOf([photo.id])) {
      this.photos[index] = photo;
      this.ranker.setShot(index, shotOf(photo));
      this.refile(index);
    }
    this.filesChanged();
  }

  /** The other photos keep their keys. */
  remove(ids: Iterable<PhotoId>): void {
    for (const index of this.indicesOf(new Set(ids))) {
      this.core.remove(index);
      this.indices.delete(this.at(index).id);
      this.photos[index] = undefined;
    }
    this.albums.photosWent();
    this.filesChanged();
  }

  /** Unlike removing every photo, it leaves no gaps. */
  clear(): void {
    this.core.clear();
    this.labels = new LabelNumbers(this.core);
    this.photos.length = 0;
    this.indices.clear();
    this.albums.photosWent();
    this.filesChanged();
  }

  redescribe(id: PhotoId, description: Uint8Array, key: Uint8Array): void {
    for (const index of this.indicesOf([id]))
      this.core.redescribe(index, new Uint8Array(description), new Uint8Array(key));
    this.revision++;
  }

  rekey(settings: KeySettings): void {
    this.core.rekey(settings);
    this.revision++;
  }

  /** Hides from every page the photos that lie only in or under these folders. */
  setLeftOut(folders: string[]): void {
    this.core.leaveOut(folders);
    this.hasLeftOut = folders.length > 0;
    this.filesChanged();
  }

  /** Replaces these photos' labels of one family. Of nested labels, the innermost are enough. */
  setLabels(family: string, ids: PhotoId[], labels: string[][], memberships?: number[][]): void {
    const lists: number[] = [];
    const degrees: number[] = [];
    for (const [at, id] of ids.entries()) {
      if (!this.indices.has(id)) continue;
      const names = labels[at] ?? [];
      lists.push(names.length);
      for (const [nth, name] of names.entries()) {
        lists.push(this.labels.of(name));
        degrees.push(memberships?.[at]?.[nth] ?? 1);
      }
    }
    this.core.setLabels(family, this.indicesOf(ids), new Uint32Array(lists), new Float64Array(degrees));
    this.revision++;
  }

  /** This and the three below take the whole of the user's work. It holds for photos that are added later too. */
  setAlbums(albums: AlbumContents[]): void {
    this.albums.set(albums);
    this.revision++;
  }

  setCorrectedDates(dates: Map<PhotoId, string>): void {
    const changed = changedKeys(this.correctedDates, dates);
    this.correctedDates = new Map(dates);
    for (const index of this.indicesOf(changed)) this.refile(index);
    this.revision++;
  }

  setTakenOff(labels: Map<PhotoId, string[]>): void {
    const changed = changedKeys(this.takenOff, labels);
    this.takenOff = structuredClone(labels);
    this.takeOff(changed);
    this.revision++;
  }

  setStackChoices(choices: StackChoices): void {
    this.stackChoices = choices;
    this.ranker.chooseStacks(this.indicesOf(choices.apart), this.indicesOf(choices.keepers));
    this.revision++;
  }

  private takeOff(ids: PhotoId[]): void {
    for (const index of this.indicesOf(ids)) {
      const names = this.takenOff.get(this.at(index).id) ?? [];
      this.core.setTakenOff(index, new Uint32Array(names.map((name) => this.labels.of(name))));
    }
  }

  private dateOf({ id, taken }: Photo): string {
    return this.correctedDates.get(id) ?? taken ?? '';
  }

  private refile(index: number): void {
    const photo = this.at(index);
    this.core.setFacts(index, this.dateOf(photo), this.labels.ofFacts([photo]));
  }

  private filesChanged(): void {
    this.filesRevision++;
    this.revision++;
  }
}

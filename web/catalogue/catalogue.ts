import loadCore, { type Catalogue as CoreCatalogue, type MainModule } from '#wasm/catalogue';
import { type FiledPhotos, folderOf, type KeySettings, type Photo, type PhotoId } from './photo.ts';

/** Reading the camera's clock as UTC keeps the device's time zone out of it. NaN for no date. */
const secondsOf = ({ taken }: Photo): number => (taken ? Date.parse(`${taken}Z`) / 1000 : Number.NaN);

/** The photos in memory. The core knows them by index; this pairs each index with an id and a record. */
export class Catalogue {
  readonly core: CoreCatalogue;
  /** Rises with every change. */
  revision = 0;
  /** A removed photo leaves a gap, so that indices stay put. */
  private readonly photos: (Photo | undefined)[] = [];
  private readonly indices = new Map<PhotoId, number>();
  private readonly sources = new Map<string, number>();

  /** Outside a browser, pass the module's bytes as `wasmBinary`. */
  static async create(options?: { wasmBinary: Uint8Array }): Promise<Catalogue> {
    return new Catalogue(await loadCore(options));
  }

  private constructor(readonly module: MainModule) {
    this.core = new module.Catalogue();
  }

  get size(): number {
    return this.indices.size;
  }

  get defaultKeySettings(): KeySettings {
    return this.module.defaultKeySettings();
  }

  get keyRules(): string[] {
    return this.module.keyRules();
  }

  get(id: PhotoId): Photo | undefined {
    return this.photos[this.indices.get(id) ?? -1];
  }

  /** The photo that the core means by this index. */
  at(index: number): Photo {
    return this.photos[index] as Photo;
  }

  /** The core's indices of those photos that are here. */
  indicesOf(ids: Iterable<PhotoId>): Uint32Array<ArrayBuffer> {
    return Uint32Array.from(Array.from(ids, (id) => this.indices.get(id)).filter((at) => at !== undefined));
  }

  indicesWhere(isWanted: (photo: Photo) => boolean): Uint32Array<ArrayBuffer> {
    return Uint32Array.from(this.indices.values()).filter((index) => isWanted(this.at(index)));
  }

  /** In filing order. */
  all(): Photo[] {
    return this.photos.filter((photo) => photo !== undefined);
  }

  /** The keys that these photos get if they are added next, in this order. Changes nothing. */
  chooseKeys(descriptions: Uint8Array<ArrayBuffer>, settings: KeySettings): Uint8Array<ArrayBuffer> {
    return this.core.chooseKeys(descriptions, settings);
  }

  /** None of the photos may be here already. */
  add({ photos, descriptions, keys }: FiledPhotos): void {
    const sources = new Uint32Array(photos.map((photo) => this.sourceOf(photo)));
    this.core.add(descriptions, keys, new Float64Array(photos.map(secondsOf)), sources);
    for (const photo of photos) this.indices.set(photo.id, this.photos.push(photo) - 1);
    this.revision++;
  }

  /** Takes a photo's new locations or facts. */
  update(photo: Photo): void {
    for (const index of this.indicesOf([photo.id])) {
      this.photos[index] = photo;
      this.core.setFacts(index, secondsOf(photo), this.sourceOf(photo));
    }
    this.revision++;
  }

  /** The other photos keep their keys. */
  remove(ids: Iterable<PhotoId>): void {
    for (const index of this.indicesOf(new Set(ids))) {
      this.core.remove(index);
      this.indices.delete(this.at(index).id);
      this.photos[index] = undefined;
    }
    this.revision++;
  }

  /** Unlike removing every photo, it leaves no gaps. */
  clear(): void {
    this.core.clear();
    this.photos.length = 0;
    this.indices.clear();
    this.sources.clear();
    this.revision++;
  }

  /** These photos in the order given, or all in filing order. */
  filed(ids: Iterable<PhotoId> = this.indices.keys()): FiledPhotos {
    const indices = this.indicesOf(ids);
    return {
      photos: Array.from(indices, (index) => this.at(index)),
      descriptions: this.core.descriptions(indices),
      keys: this.core.keys(indices),
    };
  }

  rekey(settings: KeySettings): void {
    this.core.rekey(settings);
    this.revision++;
  }

  /** Hides from every page the photos that lie only in or under these folders. */
  setLeftOut(folders: string[]): void {
    this.core.leaveOut(folders);
    this.revision++;
  }

  private sourceOf({ camera = '', locations }: Photo): number {
    const folders = locations.map(({ path }) => folderOf(path));
    const name = `${camera}\0${folders.join('\0')}`;
    const source = this.sources.get(name) ?? this.core.addSource(camera, folders);
    this.sources.set(name, source);
    return source;
  }
}

// The model's files, from the app's own origin. Each is checked and then kept in a cache that is not the
// app's, so an update leaves it alone and a cut-off download carries on at the next file.
import { toHex } from '@exodus/bytes/hex.js';
import { TREE_VERSION } from '../../catalogue/subject-tree.ts';
import { MODEL_NAME } from '../../catalogue/subjects.ts';
import {
  filesOf,
  MANIFEST_FILE,
  type Manifest,
  MODEL_FORMAT,
  type ModelFile,
  sizeOf,
} from '../../media/model/manifest.ts';

/** A connection that has not brought one file in this time is taken for dead. */
const FILE_TIMEOUT_MS = 300_000;
const MANIFEST_TIMEOUT_MS = 15_000;

const UNREACHABLE = 'The model could not be downloaded. Check your connection.';

const fitsThisApp = (manifest?: Manifest): manifest is Manifest =>
  manifest?.name === MODEL_NAME && manifest.format === MODEL_FORMAT;

const isIntact = async (bytes: Uint8Array<ArrayBuffer>, { sha256 }: ModelFile): Promise<boolean> =>
  toHex(new Uint8Array(await crypto.subtle.digest('SHA-256', bytes))) === sha256;

export class ModelFiles {
  /** `base` is the address of the model's folder. All of an owner's sites on GitHub Pages share one origin. */
  constructor(readonly base: string) {}

  /** Undefined where the site has no model. Rejects where that cannot be found out. */
  async manifest(): Promise<Manifest | undefined> {
    const kept = await this.#keptManifest();
    if (fitsThisApp(kept) && kept.subjects.version === TREE_VERSION) return kept;
    return this.#fetchManifest().catch((error) => {
      if (fitsThisApp(kept)) return kept;
      throw error;
    });
  }

  /** Those of the files that would have to be downloaded. */
  async lacking(files: ModelFile[]): Promise<ModelFile[]> {
    const kept = new Set((await this.#inCache((cache) => cache.keys()))?.map(({ url }) => url));
    return files.filter(({ name }) => !kept.has(this.base + name));
  }

  async read(file: ModelFile): Promise<Uint8Array<ArrayBuffer>> {
    const address = this.base + file.name;
    const kept = await this.#inCache(async (cache) => (await cache.match(address))?.arrayBuffer());
    if (kept && (await isIntact(new Uint8Array(kept), file))) return new Uint8Array(kept);
    const bytes = await fetch(address, { cache: 'no-store', signal: AbortSignal.timeout(FILE_TIMEOUT_MS) })
      .then(async (response) => new Uint8Array(await response.arrayBuffer()))
      .catch((cause) => Promise.reject(new Error(UNREACHABLE, { cause })));
    if (!(await isIntact(bytes, file))) {
      // The site may have moved on to other files.
      await this.#fetchManifest().catch(() => {});
      throw new Error('A part of the model is missing from the site, or arrived damaged.');
    }
    await this.#inCache((cache) => cache.put(address, new Response(bytes)));
    return bytes;
  }

  async keptBytes(): Promise<number> {
    const manifest = await this.#keptManifest();
    const files = manifest ? filesOf(manifest) : [];
    return sizeOf(files) - sizeOf(await this.lacking(files));
  }

  async forget(): Promise<void> {
    await this.#inCache(() => caches.delete(this.#cacheName));
  }

  get #cacheName(): string {
    return `huetrail-model ${new URL(this.base).pathname}`;
  }

  /** Where storage is refused or full, the model is downloaded each time that it is needed. */
  async #inCache<Value>(use: (cache: Cache) => Promise<Value>): Promise<Value | undefined> {
    try {
      return await use(await caches.open(this.#cacheName));
    } catch {
      return undefined;
    }
  }

  #keptManifest(): Promise<Manifest | undefined> {
    return this.#inCache(async (cache) => (await cache.match(this.base + MANIFEST_FILE))?.json());
  }

  async #fetchManifest(): Promise<Manifest | undefined> {
    const address = this.base + MANIFEST_FILE;
    const response = await fetch(address, {
      cache: 'no-cache',
      signal: AbortSignal.timeout(MANIFEST_TIMEOUT_MS),
    }).catch((cause) => Promise.reject(new Error(UNREACHABLE, { cause })));
    if (response.status >= 500)
      throw new Error(`The site answered ${response.status} when asked for the model.`);
    // Some hosts answer for a missing file with a page.
    const manifest: Manifest | undefined = await response.json().catch(() => undefined);
    if (!manifest?.name) return undefined;
    if (!fitsThisApp(manifest))
      throw new Error('The site’s model is for another version of Huetrail. Update the app.');
    const listed = new Set(filesOf(manifest).map(({ name }) => this.base + name));
    await this.#inCache(async (cache) => {
      for (const { url } of await cache.keys()) if (!listed.has(url)) await cache.delete(url);
      await cache.put(address, Response.json(manifest));
    });
    return manifest;
  }
}

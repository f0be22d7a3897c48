// What a run worked out, kept outside FOLDER and DIR so that the next one reads only what changed.
import { createHash, randomUUID } from 'node:crypto';
import { mkdir, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';

/** It holds thumbnails and positions, so it is for its owner alone. */
const PRIVATE = 0o700;

export const cacheHome = (): string =>
  join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'huetrail');

const digestOf = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 32);

/** One file for each value. A cache that is damaged or can't be written only costs time. */
export class Cache {
  /** Values that had to be made. */
  misses = 0;
  readonly #folder: string;
  readonly #used = new Set<string>();

  /** `subject` says whose values these are. Those of another `version` of the code are not used. */
  constructor(
    subject: string,
    private readonly version: string,
  ) {
    this.#folder = join(cacheHome(), 'command', digestOf(subject));
  }

  async get<Value>(key: string): Promise<Value | undefined> {
    return readFile(this.#pathOf(key))
      .then(deserialize)
      .catch(() => undefined);
  }

  async set(key: string, value: unknown): Promise<void> {
    const unfinished = join(this.#folder, randomUUID());
    await mkdir(this.#folder, { recursive: true, mode: PRIVATE })
      .then(() => writeFile(unfinished, serialize(value)))
      .then(() => rename(unfinished, this.#pathOf(key)))
      .catch(() => {});
  }

  async remember<Value>(key: string, make: () => Promise<Value>): Promise<Value> {
    const known = await this.get<Value>(key);
    if (known !== undefined) return known;
    const value = await make();
    this.misses++;
    await this.set(key, value);
    return value;
  }

  /** Forgets all that this run did not ask for. */
  async sweep(): Promise<void> {
    for (const name of await readdir(this.#folder).catch(() => []))
      if (!this.#used.has(name)) await rm(join(this.#folder, name)).catch(() => {});
  }

  #pathOf(key: string): string {
    const name = digestOf(`${this.version}\0${key}`);
    this.#used.add(name);
    return join(this.#folder, name);
  }
}

// Every stored version is brought to the latest, step by step, in one transaction: a kill undoes it all.
// A step stays as it was released, so it spells out its own names and shapes.
import { type IDBPDatabase, unwrap } from 'idb';
import type { Catalogue } from '../../catalogue/catalogue.ts';
import { toVersion3, type Upgrading } from './version-3.ts';

type Step = (database: IDBPDatabase, transaction: Upgrading, catalogue: Catalogue) => Promise<void>;

/** Chunks, thumbnails and handles stay where they are, so this takes no longer for a large library. */
async function toVersion2(database: IDBPDatabase, transaction: Upgrading): Promise<void> {
  const records: { name: string; value: unknown }[] = await transaction.objectStore('state').getAll();
  const state = new Map(records.map(({ name, value }) => [name, value]));
  const albums = (state.get('albums') ?? []) as { name: string; photos: string[] }[];
  const settings = { keySettings: 'keySettings', leftOut: 'leftOut', unswept: 'removal' };
  const tables = {
    settings: Object.entries(settings).flatMap(([key, old]) =>
      state.get(old) ? [[key, state.get(old)]] : [],
    ),
    albums: albums.map((album) => [crypto.randomUUID(), album]),
    selection: ((state.get('selection') ?? []) as string[]).map((id) => [id, true]),
  };
  transaction.objectStore('chunks').deleteIndex('revision');
  database.deleteObjectStore('state');
  database.createObjectStore('blocks');
  database.createObjectStore('pictures');
  // Unwrapped requests make no promises: a failure shows once, as the transaction's.
  const head = unwrap(database).createObjectStore('head');
  const log = unwrap(database).createObjectStore('log');
  if (records.length === 0) return;
  head.put(1, 'revision');
  head.put(1, 'tidy');
  for (const [table, rows] of Object.entries(tables))
    log.put({ revision: 1, table, isWhole: true, rows: JSON.stringify(rows) }, [1, table]);
}

const STEPS: Step[] = [toVersion2, toVersion3];

/** The catalogue is an empty one, and stays so. */
export async function upgrade(from: number, ...given: Parameters<Step>): Promise<void> {
  for (const step of STEPS.slice(from - 1)) await step(...given);
}

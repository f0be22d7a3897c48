import { deleteDB, type IDBPDatabase, type IDBPTransaction, openDB, unwrap } from 'idb';
import { release } from '../base/memory.ts';
import type { Catalogue } from '../catalogue/catalogue.ts';
import {
  type Backend,
  type Connection,
  FORMAT_VERSION,
  isSameHead,
  type ObjectStoreName,
  type Operation,
  type Reader,
  readHead,
  type Span,
} from './backend.ts';

type AnyTransaction = IDBPTransaction<unknown, string[], IDBTransactionMode>;

const rangeOf = ({ from, to }: Span): IDBKeyRange => IDBKeyRange.bound(from, to, false, true);

const readerOf = (transaction: AnyTransaction): Reader =>
  ({
    get: (objectStore, key) => transaction.objectStore(objectStore).get(key),
    values: (objectStore, span) => transaction.objectStore(objectStore).getAll(span && rangeOf(span)),
    keys: (objectStore, span) => transaction.objectStore(objectStore).getAllKeys(span && rangeOf(span)),
  }) as Reader;

/** Unwrapped requests make no promises: a failure shows once, as the transaction's. */
function perform(transaction: IDBTransaction, operation: Operation): void {
  const store = transaction.objectStore(operation.objectStore);
  if (!('put' in operation)) {
    store.delete('delete' in operation ? operation.delete : rangeOf(operation.clear));
  } else if (operation.objectStore === 'thumbnails' && typeof operation.value !== 'number') {
    // A view would be stored with the whole of its buffer.
    const own = new Uint8Array(operation.value);
    store.put(own, operation.put);
    release(own);
  } else store.put(operation.value, operation.put);
}

function connectionTo(database: IDBPDatabase): Connection {
  return {
    async read(objectStores, look) {
      const transaction = database.transaction(objectStores);
      return (await Promise.all([look(readerOf(transaction)), transaction.done]))[0];
    },
    async commit(operations, expected, durability) {
      const objectStores = [...new Set(['head', ...operations.map(({ objectStore }) => objectStore)])];
      const transaction = database.transaction(objectStores, 'readwrite', { durability });
      const attempt = async () => {
        if (!isSameHead(await readHead(readerOf(transaction)), expected)) return false;
        try {
          const plain = unwrap(transaction) as IDBTransaction;
          for (const operation of operations) perform(plain, operation);
        } catch (error) {
          transaction.abort();
          throw error;
        }
        return true;
      };
      const [isDone] = await Promise.all([attempt(), transaction.done]).catch((error) =>
        Promise.reject(transaction.error ?? error),
      );
      return isDone;
    },
  };
}

const OBJECT_STORES: ObjectStoreName[] = [
  'head',
  'log',
  'thumbnails',
  'packs',
  'handles',
  'blocks',
  'pictures',
];

type Upgrade = typeof import('./upgrades/steps.ts').upgrade;

/** `onBlocked` hears if an upgrade must wait for a tab that does not let go of the database. */
export function browserBackend(name: string, onBlocked?: () => void): Backend {
  async function connect(
    onClose: (wasErased: boolean) => void,
    catalogue: Catalogue,
    upgrade?: Upgrade,
  ): Promise<Connection> {
    let failure: unknown;
    let isOld = false;
    const opening = openDB(name, FORMAT_VERSION, {
      upgrade(database, storedVersion, _wanted, transaction) {
        // The opening fails too, but only with "aborted".
        transaction.done.catch(() => {
          failure = transaction.error ?? failure;
        });
        isOld = storedVersion > 0;
        if (!isOld) for (const objectStore of OBJECT_STORES) database.createObjectStore(objectStore);
        // A transaction can't wait for code to load.
        else if (!upgrade) transaction.abort();
        else
          upgrade(storedVersion, database, transaction, catalogue).catch((error) => {
            failure = error;
            if (!transaction.error) transaction.abort();
          });
      },
      blocked: onBlocked,
      blocking(_current, wanted, event) {
        (event.target as IDBDatabase).close();
        onClose(wanted === null);
      },
      terminated: () => onClose(false),
    });
    return opening.then(connectionTo, async (error) => {
      if (!isOld || upgrade) throw failure ?? error;
      return connect(onClose, catalogue, (await import('./upgrades/steps.ts')).upgrade);
    });
  }
  return { keepsFiles: true, connect, erase: () => deleteDB(name) };
}

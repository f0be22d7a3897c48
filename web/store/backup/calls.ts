import { proxy, transfer } from 'comlink';
import type { Store } from '../store.ts';
import type { OnProgress } from './format.ts';

/** The code for backups is loaded only when one is made or restored. */
export function backupCalls(store: Store) {
  return {
    /** Safari can't hand a stream from a worker to the page, so the page asks for each piece. */
    async startBackup(onProgress: OnProgress) {
      const { writeBackup } = await import('./write.ts');
      const reader = writeBackup(store, { onProgress }).getReader();
      return proxy({
        async next(): Promise<Uint8Array | undefined> {
          const { value } = await reader.read();
          const piece = value?.slice();
          return piece && transfer(piece, [piece.buffer]);
        },
      });
    },
    restore: async (file: Blob, onProgress: OnProgress) =>
      (await import('./restore.ts')).restoreBackup(file, store, onProgress),
  };
}

import { proxy, transfer } from 'comlink';
import type { Store } from '../store.ts';
import { renewAfterRestoring } from '../upgrades/renewal-calls.ts';
import type { OnProgress } from './format.ts';
import type { Trace } from './undoing.ts';

const COPIED_BYTES = 1 << 16;

/** The code for backups is loaded only when one is made or restored. */
export function backupCalls(store: Store) {
  /** By the name that the page gave each restore. */
  const traces = new Map<string, Trace>();
  return {
    /** Safari can't hand a stream from a worker to the page, so the page asks for each piece. */
    async startBackup(onProgress: OnProgress) {
      const { writeBackup } = await import('./write.ts');
      const reader = writeBackup(store, { onProgress }).getReader();
      return proxy({
        async next(): Promise<Uint8Array | undefined> {
          const { value } = await reader.read();
          // A large piece is a member's own bytes, which nothing reads again.
          const piece = value && value.length > COPIED_BYTES ? value : value?.slice();
          return piece && transfer(piece, [piece.buffer]);
        },
      });
    },
    previewRestore: async (file: Blob) => (await import('./preview.ts')).previewRestore(file, store),
    async restore(file: Blob, onProgress?: OnProgress, { goesBack = false, name = '' } = {}) {
      const restored = await (await import('./restore.ts')).restoreBackup(file, store, onProgress, {
        goesBack,
        onTrace: (trace) => traces.set(name, trace),
      });
      await renewAfterRestoring(store);
      return restored;
    },
    async undoRestore(name = ''): Promise<void> {
      const trace = traces.get(name);
      if (trace) await (await import('./undoing.ts')).undoRestore(store, trace);
      traces.delete(name);
    },
  };
}

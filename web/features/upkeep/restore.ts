import { proxy } from 'comlink';
import { counted } from '../../base/wording.ts';
import { isRestoring, service } from '../../library/connection.ts';
import { askToPersist } from '../../library/persistence.ts';
import { progressOf, runTask } from './task.ts';

/** Merges a backup into the library, and tells the user how that went. */
export function restoreBackup(file: Blob): Promise<void> {
  return runTask({ name: 'Restoring', cancellable: true }, async (job) => {
    isRestoring.value = true;
    try {
      const { added, known } = await service.restore(file, proxy(progressOf(job)));
      askToPersist();
      return `Restored ${counted(added)}.${known > 0 ? ` The library already had ${counted(known)}.` : ''}`;
    } finally {
      isRestoring.value = false;
    }
  });
}

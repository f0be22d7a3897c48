import { proxy } from 'comlink';
import { counted } from '../../base/wording.ts';
import { isRestoring, service } from '../../library/connection.ts';
import { askToPersist } from '../../library/persistence.ts';
import type { Preview } from '../../store/backup/preview.ts';
import { progressOf, runTask } from './task.ts';

const OF_FACES = {
  'turn People on': ' It holds faces, so People is now on.',
  'left out': ' Its faces were left out, since People is off.',
};

function restore(
  file: Blob,
  { isWorkOnly, isEmpty, bringsWork, faces }: Preview,
  goesBack: boolean,
): Promise<void> {
  return runTask({ name: 'Restoring', cancellable: true }, async (job) => {
    const name = crypto.randomUUID();
    isRestoring.value = true;
    try {
      const { added, known } = await service.restore(file, proxy(progressOf(job)), { goesBack, name });
      askToPersist();
      const hasWork = goesBack || bringsWork || isWorkOnly;
      const what = [added > 0 || !hasWork ? counted(added) : [], hasWork ? 'your work' : []];
      const more = isWorkOnly && isEmpty ? ' Add your photos, and it will find them.' : '';
      const had = known > 0 ? ` The library already had ${counted(known)}.` : '';
      return {
        text: `Restored ${what.flat().join(' and ')}.${had}${more}${faces ? OF_FACES[faces] : ''}`,
        async undo() {
          await service.undoRestore(name);
          if (faces === 'turn People on') await service.turnPeopleOff();
        },
      };
    } finally {
      isRestoring.value = false;
    }
  });
}

/** Says what a backup or a work file would change, restores it on the user's word, and tells how that went. */
export function restoreBackup(file: Blob): Promise<void> {
  return runTask({ name: 'Reading the file' }, async () => {
    const preview = await service.previewRestore(file);
    const go = (goesBack: boolean) => void restore(file, preview, goesBack);
    if (preview.isEmpty) go(false);
    else (await import('./restore-dialog.tsx')).askToRestore(preview, go);
    return undefined;
  });
}

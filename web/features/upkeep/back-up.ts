import { proxy, releaseProxy } from 'comlink';
import { saveFile } from '../../jobs/save-file.ts';
import { service } from '../../library/connection.ts';
import { isWorking, progressOf, runTask } from './task.ts';
import { noteSaved, today } from './work.ts';

export async function backUp(): Promise<void> {
  if (isWorking.peek()) return;
  const name = `Library ${today()}.huetrail`;
  await runTask({ name: 'Backing up', cancellable: true }, async (job) => {
    const { changes } = await service.workStatus();
    const backup = await service.startBackup(proxy(progressOf(job)));
    const stream = new ReadableStream<Uint8Array>({
      async pull(controller) {
        const piece = await backup.next();
        if (piece) controller.enqueue(piece);
        else controller.close();
      },
    });
    await saveFile(name, stream).finally(() => backup[releaseProxy]());
    await noteSaved('backup', changes);
    return `Sent “${name}” to your downloads. Check that it has arrived there.`;
  });
}

import { proxy, releaseProxy } from 'comlink';
import { saveFile } from '../../jobs/save-file.ts';
import { service } from '../../library/connection.ts';
import { isWorking, progressOf, runTask } from './task.ts';

export async function backUp(): Promise<void> {
  if (isWorking.peek()) return;
  // Swedish writes dates as 2024-07-31.
  const name = `Library ${new Date().toLocaleDateString('sv')}.huetrail`;
  await runTask({ name: 'Backing up', cancellable: true }, async (job) => {
    const backup = await service.startBackup(proxy(progressOf(job)));
    const stream = new ReadableStream<Uint8Array>({
      async pull(controller) {
        const piece = await backup.next();
        if (piece) controller.enqueue(piece);
        else controller.close();
      },
    });
    await saveFile(name, stream).finally(() => backup[releaseProxy]());
    return `Sent “${name}” to your downloads. Check that it has arrived there.`;
  });
}

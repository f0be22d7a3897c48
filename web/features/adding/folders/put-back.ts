import { counted } from '../../../base/wording.ts';
import { runJob } from '../../../jobs/registry.ts';
import { inTurn } from '../../../library/disk-turns.ts';
import { HoldingFolder } from '../../../library/holding-folder.ts';
import { SET_ASIDE_FOLDER } from '../../../media/kept-out.ts';
import type { RootSummary } from '../../../store/folders.ts';
import { notify } from '../../../ui/notice.tsx';
import { rescan } from '../reconnect.ts';

/** It goes by the disk alone, so it also undoes an earlier visit's moves, and the command's. Must be called on a click. */
export async function putAllBack(root: RootSummary): Promise<void> {
  const holding = await HoldingFolder.of(root.handle);
  if (!holding) throw new Error(`The browser does not let Huetrail change “${root.name}”.`);
  const { back, left } = await runJob(
    { name: 'Putting files back', cancellable: true },
    ({ signal, report }) =>
      inTurn(signal, async () => {
        const files = await holding.contents();
        let back = 0;
        for (const [done, { aside, path }] of files.entries()) {
          if (signal.aborted) break;
          report({ done, total: files.length });
          if (await holding.putBack(aside, path)) back++;
        }
        await holding.dropEmptyFolders();
        return { back, left: files.length - back };
      }),
  );
  if (back > 0) await rescan(root);
  const rest =
    left > 0
      ? ` Still in “${SET_ASIDE_FOLDER}”: ${counted(left, 'file')}. Others may have their names by now.`
      : '';
  notify({
    text:
      back + left > 0
        ? `Put back ${counted(back, 'file')}.${rest}`
        : `Nothing of “${root.name}” is set aside.`,
    lasting: left > 0,
  });
}

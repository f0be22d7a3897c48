import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { counted, formatBytes } from '../../base/wording.ts';
import { saveFile } from '../../jobs/save-file.ts';
import { revision, service, size, storageProblem } from '../../library/connection.ts';
import { askToPersist } from '../../library/persistence.ts';
import { settleRemoval } from '../../library/undo.ts';
import { restoreBackup } from '../../store/backup/restore.ts';
import { writeBackup } from '../../store/backup/write.ts';
import type { Importer } from '../adding/importer.ts';
import { runTask } from './task.tsx';
import { useLoaded } from './use-loaded.ts';

function backUp(): Promise<void> {
  // Swedish writes dates as 2024-07-31.
  const name = `Library ${new Date().toLocaleDateString('sv')}.huetrail`;
  return runTask(
    'Backing up',
    async (watch) => {
      await saveFile(name, writeBackup(service, watch));
      return { text: `Saved “${name}” to your downloads.` };
    },
    { cancellable: true },
  );
}

function restore(file: File): Promise<void> {
  return runTask(
    'Restoring',
    async (watch) => {
      const { added, known } = await restoreBackup(file, service, watch);
      askToPersist();
      return {
        text: `Restored ${counted(added)}.${known > 0 ? ` The library already had ${counted(known)}.` : ''}`,
      };
    },
    { cancellable: true },
  );
}

function Usage(): JSX.Element {
  const [requests, setRequests] = useState(0);
  const storage = useLoaded(async () => {
    if (storageProblem.value) return undefined;
    const [{ usage = 0 }, persisted] = await Promise.all([
      navigator.storage.estimate(),
      navigator.storage.persisted(),
    ]);
    return { usage, persisted };
  }, [revision.value, requests]);
  if (storageProblem.value) return <p class="error">{storageProblem} A backup keeps them.</p>;
  if (!storage) return <p class="quiet">Measuring…</p>;
  const ask = () => navigator.storage.persist().then(() => setRequests(requests + 1));
  return (
    <>
      <p>
        {counted(size.value ?? 0)}, with {formatBytes(storage.usage)} used in this browser, the app included.
      </p>
      {storage.persisted ? (
        <p class="quiet">The browser has agreed not to evict the library.</p>
      ) : (
        <div class="library-item">
          <p class="quiet library-name">
            The browser may evict the library when the disk runs low.
            {requests > 0 && ' It declined to keep it. Installing or bookmarking Huetrail may change that.'}
          </p>
          <button type="button" class="button" onClick={ask}>
            Ask to keep it
          </button>
        </div>
      )}
    </>
  );
}

const takeFocus = (button: HTMLButtonElement | null) => button?.focus();

function ClearButton({ importer }: { importer: Importer }): JSX.Element {
  const [asking, setAsking] = useState(false);
  const opener = useRef<HTMLButtonElement>(null);
  const keep = () => {
    setAsking(false);
    opener.current?.focus();
  };
  const clear = () =>
    runTask('Clearing', async () => {
      keep();
      importer.cancel();
      // Imports run in turn, so this empty one ends after the cancelled one's last write.
      await importer.importFiles([]);
      await service.clear();
      await settleRemoval('keep');
      return { text: 'The library is empty. Your files are untouched.' };
    });
  return (
    <>
      <button
        ref={opener}
        type="button"
        class="button danger"
        aria-expanded={asking}
        onClick={() => setAsking(!asking)}
      >
        Clear the library…
      </button>
      {asking && (
        <div class="library-confirmation row">
          <p role="alert">
            Forget {counted(size.value ?? 0)}, with every album and setting? This can’t be undone. Your files
            stay where they are.
          </p>
          <button type="button" class="button danger" onClick={clear}>
            Yes, clear it
          </button>
          <button ref={takeFocus} type="button" class="button" onClick={keep}>
            Keep it
          </button>
        </div>
      )}
    </>
  );
}

export function Storage({ importer }: { importer: Importer }): JSX.Element {
  const picked = ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
    const [file] = currentTarget.files ?? [];
    currentTarget.value = '';
    if (file) restore(file);
  };
  return (
    <section class="stack">
      <h3>Storage</h3>
      <Usage />
      <div class="row">
        <button type="button" class="button" disabled={!size.value} onClick={backUp}>
          Back up
        </button>
        <label class="button">
          Restore a backup
          <input type="file" class="visually-hidden" onChange={picked} />
        </label>
        <ClearButton importer={importer} />
      </div>
    </section>
  );
}

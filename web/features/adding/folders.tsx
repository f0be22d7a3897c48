import { ChevronDown, ChevronRight, Eye, EyeOff, Folder as FolderIcon, Images, Trash2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { counted } from '../../base/wording.ts';
import { fileNameOf } from '../../catalogue/photo.ts';
import { leftOut, revision, service } from '../../library/connection.ts';
import { removeUndoably } from '../../library/undo.ts';
import type { Folder } from '../../store/folders.ts';
import { reportFailure } from '../../ui/notice.tsx';
import { runTask } from '../upkeep/task.tsx';
import { useLoaded } from '../upkeep/use-loaded.ts';
import type { Importer } from './importer.ts';
import { reconnectRoot } from './reconnect.ts';
import { rescan } from './rescan.ts';

interface FolderProps {
  folder: Folder;
  importer: Importer;
}

const titleOf = ({ path }: Folder): string => fileNameOf(path) || 'Loose files';

function RootButton({ folder, importer }: FolderProps): JSX.Element {
  const title = titleOf(folder);
  const reconnect = () =>
    runTask('Reconnecting', async () => {
      const found = await reconnectRoot(folder.path);
      return { text: `Found ${counted(found, 'original')} of “${title}”.` };
    });
  const scan = () =>
    runTask(
      'Rescanning',
      async ({ signal }) => {
        signal.onabort = importer.cancel;
        const { text, removeMissing, unreachable } = await rescan(folder, importer);
        if (unreachable) return { text, action: { name: 'Reconnect', run: reconnect } };
        const run = () => runTask('Removing', async () => void (await removeMissing?.()));
        return { text, action: removeMissing && { name: 'Remove them', run } };
      },
      { cancellable: true },
    );
  const [name, run] = folder.roots.length > 0 ? ['Rescan', scan] : ['Reconnect', reconnect];
  return (
    <button type="button" class="button" aria-label={`${name} ${title}`} onClick={run}>
      {name}
    </button>
  );
}

function FolderItem({ folder, importer }: FolderProps): JSX.Element {
  const [open, setOpen] = useState(false);
  const { path, count, children } = folder;
  const title = titleOf(folder);
  const isLeftOut = leftOut.value.includes(path);
  const withParent = leftOut.value.some((other) => path.startsWith(`${other}/`));
  const toggle = () =>
    service
      .setLeftOut(isLeftOut ? leftOut.value.filter((other) => other !== path) : [...leftOut.value, path])
      .catch(reportFailure);
  const remove = () => runTask('Removing', async () => void (await removeUndoably({ folder: path })));
  return (
    <li>
      <div class="library-item">
        {children.length > 0 ? (
          <button
            type="button"
            class="button plain"
            aria-label={`Folders in ${title}`}
            aria-expanded={open}
            onClick={() => setOpen(!open)}
          >
            {open ? <ChevronDown /> : <ChevronRight />}
          </button>
        ) : (
          <span class="library-indent">{path ? <FolderIcon /> : <Images />}</span>
        )}
        <div class="library-name">
          <bdi>{title}</bdi>
          <span class="quiet">
            {counted(count)}
            {(isLeftOut || withParent) && ', left out'}
          </span>
        </div>
        {!path.includes('/') && <RootButton folder={folder} importer={importer} />}
        <button
          type="button"
          class="button plain"
          aria-label={`Leave out ${title}`}
          title="Leave out of every page"
          aria-pressed={isLeftOut}
          disabled={path === '' || (withParent && !isLeftOut)}
          onClick={toggle}
        >
          {isLeftOut || withParent ? <EyeOff /> : <Eye />}
        </button>
        <button
          type="button"
          class="button plain"
          aria-label={`Remove ${title}`}
          title="Remove from the library"
          onClick={remove}
        >
          <Trash2 />
        </button>
      </div>
      {open && <FolderList folders={children} importer={importer} />}
    </li>
  );
}

function FolderList({ folders, importer }: { folders: Folder[]; importer: Importer }): JSX.Element {
  return (
    <ul class="library-list">
      {folders.map((folder) => (
        <FolderItem key={folder.path} folder={folder} importer={importer} />
      ))}
    </ul>
  );
}

export function Folders({ importer }: { importer: Importer }): JSX.Element {
  // Counting walks the whole library, so it waits for a running import to end.
  const folders = useLoaded(() => service.folders(), [importer.running.value || revision.value]);
  return (
    <section class="stack">
      <h3>Folders</h3>
      {folders?.length === 0 ? (
        <p class="quiet">No photos yet.</p>
      ) : (
        <FolderList folders={folders ?? []} importer={importer} />
      )}
    </section>
  );
}

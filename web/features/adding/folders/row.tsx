import { Ellipsis, Eye, EyeOff, Merge, RefreshCw, Trash2, Undo2 } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { counted, countedWithVideos } from '../../../base/wording.ts';
import { fileNameOf, folderOf } from '../../../catalogue/photo.ts';
import { leftOut, selection, service } from '../../../library/connection.ts';
import { canMoveIn } from '../../../library/holding-folder.ts';
import { isDiskFull } from '../../../store/failures.ts';
import type { RootSummary } from '../../../store/folders.ts';
import { isAmong } from '../../../store/locations.ts';
import { Menu, MenuItem } from '../../../ui/menu.tsx';
import { notify, reportFailure } from '../../../ui/notice.tsx';
import { notifyUndoable } from '../../../ui/undo.ts';
import { importing } from '../importer.ts';
import { reconnectRoot, rescan } from '../reconnect.ts';
import { JoinDialog } from './join-dialog.tsx';
import { putAllBack } from './put-back.ts';

export interface Folder {
  /** Empty for the loose files. */
  path: string;
  /** In it and below it. */
  photos: number;
  /** How many of those are videos. */
  videos?: number;
  hasChildren: boolean;
}

interface FolderRowProps {
  folder: Folder;
  /** Where it is one. */
  root?: RootSummary;
  roots: RootSummary[];
  /** Says where it lies, for a row that stands outside the tree. */
  showsPlace?: boolean;
  /** What stands before its name. */
  children: ComponentChildren;
  onRemoved(): void;
}

export const titleOf = ({ path }: Folder): string => fileNameOf(path) || 'Loose files';

async function removeFolder(folder: Folder): Promise<void> {
  const wasSelected = new Set(selection.ids());
  try {
    const removal = await service.removeFolder(folder.path);
    const selected = removal.ids.filter((id) => wasSelected.has(id));
    const undo = () => service.restoreFolder(removal).then(() => selection.add(selected));
    const moved = removal.ids.length > 0 ? ` Moved ${counted(removal.ids.length)} to Recently removed.` : '';
    notifyUndoable(`Removed “${titleOf(folder)}”.${moved}`, undo);
  } catch (error) {
    if (!isDiskFull(error)) throw error;
    const run = async () => service.removeForGood(await service.photosOnlyIn(folder.path), true);
    notify({
      text: `The browser’s storage is too full to keep “${titleOf(folder)}” in Recently removed.`,
      action: { name: 'Remove for good', run: () => run().catch(reportFailure) },
      lasting: true,
    });
  }
}

const followerOf = ({ handle }: RootSummary) => (handle ? rescan : reconnectRoot);

function RootMenu({ root, roots }: { root: RootSummary; roots: RootSummary[] }): JSX.Element {
  const [isJoining, setJoining] = useState(false);
  const others = roots.filter(({ name }) => name !== '' && name !== root.name);
  return (
    <>
      <Menu name={`More for ${root.name}`} Icon={Ellipsis}>
        <MenuItem Icon={RefreshCw} onClick={() => followerOf(root)(root, true).catch(reportFailure)}>
          Read every file again
        </MenuItem>
        <MenuItem
          Icon={Merge}
          disabled={others.length === 0 || importing.value}
          onClick={() => setJoining(true)}
        >
          Join with another folder…
        </MenuItem>
        {canMoveIn(root.handle) && (
          <MenuItem Icon={Undo2} onClick={() => putAllBack(root).catch(reportFailure)}>
            Put back the files set aside
          </MenuItem>
        )}
      </Menu>
      {isJoining && <JoinDialog root={root} others={others} onClose={() => setJoining(false)} />}
    </>
  );
}

export function FolderRow({
  folder,
  root,
  roots,
  showsPlace,
  children,
  onRemoved,
}: FolderRowProps): JSX.Element {
  const { path, photos } = folder;
  const title = titleOf(folder);
  const isLeftOut = leftOut.value.includes(path);
  const withParent = isAmong(folderOf(path), new Set(leftOut.value));
  const toggle = () =>
    service
      .setLeftOut(isLeftOut ? leftOut.value.filter((other) => other !== path) : [...leftOut.value, path])
      .catch(reportFailure);
  // By the second click of a double click, the next folder's bin may lie under the pointer.
  const remove = ({ detail }: MouseEvent) =>
    detail <= 1 && removeFolder(folder).then(onRemoved, reportFailure);
  const verb = root?.handle ? 'Rescan' : 'Reconnect';
  const about = [
    countedWithVideos(photos, folder.videos),
    root?.videos && `${counted(root.videos, 'video')} not read`,
    (isLeftOut || withParent) && 'left out',
    showsPlace && folderOf(path) && `in ${folderOf(path)}`,
  ];
  return (
    <div class="folder-row">
      {children}
      <div class="folder-name">
        <bdi>{title}</bdi>
        <span class="quiet">{about.filter(Boolean).join(', ')}</span>
      </div>
      {root && (
        <button
          type="button"
          class="button"
          aria-label={`${verb} ${title}`}
          onClick={({ detail }) => detail <= 1 && followerOf(root)(root).catch(reportFailure)}
        >
          {verb}
        </button>
      )}
      {root?.name ? <RootMenu root={root} roots={roots} /> : null}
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
        title={importing.value ? 'Wait for the import to end, or cancel it' : 'Remove from the library'}
        disabled={importing.value}
        onClick={remove}
      >
        <Trash2 />
      </button>
    </div>
  );
}

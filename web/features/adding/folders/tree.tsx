import { ChevronDown, ChevronRight, Folder as FolderIcon, Images } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { counted, formatNumber } from '../../../base/wording.ts';
import { withFilter } from '../../../catalogue/moves.ts';
import type { FacetOptions } from '../../../catalogue/page.ts';
import { emptyQuery } from '../../../catalogue/query.ts';
import { VIDEO_LABEL } from '../../../catalogue/video.ts';
import { browsing, videoCount } from '../../../library/connection.ts';
import type { RootSummary } from '../../../store/folders.ts';
import { useAnswer } from '../../../ui/use-answer.ts';
import { type Folder, FolderRow, titleOf } from './row.tsx';

const ROWS_STEP = 50;
const LABEL_START = 'folder:';

interface Tree {
  /** Changes when the counts may have. */
  version: string;
  roots: RootSummary[];
  onRemoved(): void;
}

async function foldersBy(options: FacetOptions): Promise<{ folders: Folder[]; total: number }> {
  const { values, total } = await browsing.facets(emptyQuery, 'folder', { ...options, withLeftOut: true });
  const ofVideos = { ...options, withLeftOut: true, limit: Math.max(1, total) };
  const filmed =
    videoCount.peek() > 0
      ? await browsing.facets(withFilter(emptyQuery, VIDEO_LABEL), 'folder', ofVideos)
      : undefined;
  const videos = new Map(filmed?.values.map(({ label, own }) => [label, own]));
  const folders = values.map(({ label, own, hasChildren }) => ({
    path: label.slice(LABEL_START.length),
    photos: own,
    videos: videos.get(label),
    hasChildren,
  }));
  return { folders, total };
}

function FolderItem({
  folder,
  tree,
  showsPlace,
}: {
  folder: Folder;
  tree: Tree;
  showsPlace?: boolean;
}): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const root = tree.roots.find(({ name }) => name === folder.path);
  return (
    <li>
      <FolderRow
        folder={folder}
        root={root}
        roots={tree.roots}
        showsPlace={showsPlace}
        onRemoved={tree.onRemoved}
      >
        {folder.hasChildren ? (
          <button
            // It comes late, and without a key would take over the next button's element under the pointer.
            key="opener"
            type="button"
            class="button plain"
            aria-label={`Folders in ${titleOf(folder)}`}
            aria-expanded={isOpen}
            onClick={() => setOpen(!isOpen)}
          >
            {isOpen ? <ChevronDown /> : <ChevronRight />}
          </button>
        ) : (
          <span class="folder-icon">{folder.path ? <FolderIcon /> : <Images />}</span>
        )}
      </FolderRow>
      {isOpen && <FolderList tree={tree} under={folder.path} />}
    </li>
  );
}

interface RowsProps {
  folders: Folder[];
  total: number;
  tree: Tree;
  showsPlace?: boolean;
  onMore(): void;
}

function Rows({ folders, total, onMore, ...rest }: RowsProps): JSX.Element {
  const more = total - folders.length;
  return (
    <ul class="folder-list">
      {folders.map((folder) => (
        <FolderItem key={folder.path} folder={folder} {...rest} />
      ))}
      {more > 0 && (
        <li class="folder-more">
          <button type="button" class="button" onClick={onMore}>
            Show {formatNumber(Math.min(more, ROWS_STEP))} more
          </button>
          <span class="quiet">of {counted(total, 'folder')}</span>
        </li>
      )}
    </ul>
  );
}

/** The folders in one folder, or those at any depth whose names hold the words. */
export function FolderList({
  tree,
  under,
  search,
}: {
  tree: Tree;
  under?: string;
  search?: string;
}): JSX.Element | null {
  const [limit, setLimit] = useState(ROWS_STEP);
  const found = useAnswer(
    () => foldersBy({ under: under && LABEL_START + under, search, limit }),
    [under, search, limit, tree.version],
  );
  if (!found) return null;
  if (found.total === 0 && search) return <p class="quiet">No folder has such a name.</p>;
  return (
    <Rows {...found} tree={tree} showsPlace={Boolean(search)} onMore={() => setLimit(limit + ROWS_STEP)} />
  );
}

/** Also the loose files, and roots with nothing but videos or sidecars, which are no labels. */
export function RootList({ tree }: { tree: Tree }): JSX.Element | null {
  const [limit, setLimit] = useState(ROWS_STEP);
  const { roots } = tree;
  const labelled = useAnswer(() => foldersBy({ limit: Math.max(1, roots.length) }), [roots]);
  if (roots.length === 0) return null;
  const byPath = new Map(labelled?.folders.map((folder) => [folder.path, folder]));
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  const folders = roots
    .map(({ name, photos }) => ({ hasChildren: false, ...byPath.get(name), path: name, photos }))
    .sort((a, b) => compare(a.path, b.path));
  return (
    <Rows
      folders={folders.slice(0, limit)}
      total={folders.length}
      tree={tree}
      onMore={() => setLimit(limit + ROWS_STEP)}
    />
  );
}

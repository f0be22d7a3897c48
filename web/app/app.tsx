import { signal } from '@preact/signals';
import { FlaskConical, Globe, LibraryBig } from 'lucide-preact';
import type { JSX } from 'preact';
import { counted } from '../base/wording.ts';
import { AddButtons, DropZone, ImportProgress } from '../features/adding/controls.tsx';
import { BrowseScreen } from '../features/find/browse-screen.tsx';
import { SearchField } from '../features/find/steering/search-field.tsx';
import { SelectionBar } from '../features/selection/selection-bar.tsx';
import { StorageWarning } from '../features/upkeep/storage-warning.tsx';
import { library } from '../library/library.ts';
import { Masthead } from '../ui/masthead.tsx';
import { NoticeBar, reportFailure } from '../ui/notice.tsx';
import { onDemand } from '../ui/on-demand.tsx';
import { WalkContext } from '../walk/walk.ts';
import { importer, walk } from './services.ts';
import { Welcome } from './welcome.tsx';
import './app.css';

const LibraryDialog = onDemand(
  async () => (await import('../features/upkeep/library-dialog.tsx')).LibraryDialog,
);
const LabScreen = onDemand(async () => (await import('../features/lab/lab-screen.tsx')).LabScreen);
const PublishDialog = onDemand(
  async () => (await import('../features/publishing/publish-dialog.tsx')).PublishDialog,
);
const SelectionDialog = onDemand(
  async () => (await import('../features/selection/selection-dialog.tsx')).SelectionDialog,
);

type Overlay = 'Library' | 'Selection' | 'Lab' | 'Publish';

const overlay = signal<Overlay | undefined>(undefined);
const opener = (name?: Overlay) => () => {
  overlay.value = name;
};
const close = opener();

const findLike = (file: File) => walk.findLike(file).catch(reportFailure);

function OverlayButton({ name, Icon }: { name: Overlay; Icon: typeof LibraryBig }): JSX.Element {
  return (
    <button type="button" class="button plain" onClick={opener(name)}>
      <Icon />
      <span class="roomy">{name}</span>
    </button>
  );
}

function Header(): JSX.Element {
  const size = library.size.value;
  const hasLeftOut = library.leftOut.value.length > 0;
  const leftOut = hasLeftOut ? `, ${counted(library.leftOut.value.length, 'folder')} left out` : '';
  return (
    <Masthead title="Huetrail" status={size === undefined ? '' : counted(size) + leftOut}>
      <SelectionBar onReview={opener('Selection')} />
      <div class="app-controls">
        {Boolean(size) && (
          <>
            <SearchField />
            <AddButtons importer={importer} />
            <OverlayButton name="Publish" Icon={Globe} />
            <OverlayButton name="Lab" Icon={FlaskConical} />
          </>
        )}
        <OverlayButton name="Library" Icon={LibraryBig} />
      </div>
    </Masthead>
  );
}

export function App(): JSX.Element {
  const size = library.size.value;
  return (
    <WalkContext.Provider value={walk}>
      <Header />
      <StorageWarning />
      <ImportProgress importer={importer} />
      {size === 0 ? <Welcome /> : <BrowseScreen />}
      {overlay.value === 'Library' && (
        <LibraryDialog importer={importer} onClose={close} onOpenAlbum={opener('Selection')} />
      )}
      {overlay.value === 'Selection' && <SelectionDialog onClose={close} />}
      {overlay.value === 'Lab' && <LabScreen onClose={close} />}
      {overlay.value === 'Publish' && <PublishDialog onClose={close} />}
      <DropZone importer={importer} onExample={size ? findLike : undefined} />
      <NoticeBar />
    </WalkContext.Provider>
  );
}

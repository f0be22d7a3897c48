import { useSignal } from '@preact/signals';
import { Trash2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { counted } from '../../base/wording.ts';
import type { PhotoId } from '../../catalogue/photo.ts';
import { deletedAlbums, removedCount, service } from '../../library/connection.ts';
import { library } from '../../library/library.ts';
import type { RemovedPhoto } from '../../store/removal-calls.ts';
import { KEPT_DAYS } from '../../store/schema.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { PhotoGrid } from '../../ui/grid/photo-grid.tsx';
import type { TileActions } from '../../ui/grid/photo-tile.tsx';
import { TileList } from '../../ui/grid/tile-list.ts';
import type { Heading } from '../../ui/grid/types.ts';
import { useAnswer } from '../../ui/use-answer.ts';
import { Confirmation, onSingleClick } from './confirmation.tsx';
import { DeletedAlbums } from './deleted-albums.tsx';
import { runTask } from './task.ts';
import './library.css';

const HEADING_HEIGHT = 40;
const UNKNOWN_COLOUR = '#8884';

function causeOf({ isGone, isKeptOut }: RemovedPhoto): string {
  if (isKeptOut) return 'In bins or hidden folders';
  return isGone ? 'Left with their files or folder' : 'Removed by you';
}

function headingsOf(photos: RemovedPhoto[]): Heading[] {
  return photos.flatMap((photo, position) => {
    const { daysLeft } = photo;
    const before = photos[position - 1];
    if (before?.daysLeft === daysLeft && causeOf(before) === causeOf(photo)) return [];
    const content = (
      <h3 class="removed-heading">
        {causeOf(photo)} <span class="quiet">{counted(daysLeft, 'day')} left</span>
      </h3>
    );
    return { position, height: HEADING_HEIGHT, content };
  });
}

const bringBack = (ids: PhotoId[]) =>
  runTask({ name: 'Bringing back' }, async () => `Brought back ${counted(await library.bringBack(ids))}.`);

const removeForGood = (ids: PhotoId[]) =>
  runTask({ name: 'Removing' }, async () => {
    await service.removeForGood(ids);
    return `Removed ${counted(ids.length)} for good. Your files are untouched.`;
  });

export function RemovedDialog({ onClose }: { onClose(): void }): JSX.Element {
  const photos = useAnswer(() => service.recentlyRemoved(), [library.revision.value, removedCount.value]);
  const ticked = useSignal<ReadonlySet<PhotoId>>(new Set());
  const [doomed, setDoomed] = useState<PhotoId[]>();
  const spot = useMemo(() => ({ position: 0, part: 0 }), []);
  const { tiles, headings } = useMemo(
    () => ({
      tiles: new TileList(
        (photos ?? []).map(({ id, name, aspect }) => ({ id, name, aspect, colour: UNKNOWN_COLOUR })),
      ),
      headings: headingsOf(photos ?? []),
    }),
    [photos],
  );
  const actions = useMemo((): TileActions => {
    const has = (id: PhotoId) => ticked.value.has(id);
    const set = (ids: PhotoId[], isTicked: boolean) => {
      const changed = new Set(ticked.peek());
      for (const id of ids) changed[isTicked ? 'add' : 'delete'](id);
      ticked.value = changed;
    };
    return {
      open: ({ id }) => set([id], !has(id)),
      ticks: { verb: 'Choose', has, set, isUnderWay: () => true },
      tick: async (some, isTicked) =>
        set(
          some.map(({ id }) => id),
          isTicked,
        ),
    };
  }, []);

  const all = (photos ?? []).map(({ id }) => id);
  const chosen = all.filter((id) => ticked.value.has(id));
  const albums = deletedAlbums.value;
  const everything = albums.length > 0 ? 'all photos' : 'all';
  const [ids, which] = chosen.length > 0 ? [chosen, counted(chosen.length)] : [all, everything];
  const act = (run: (ids: PhotoId[]) => unknown, on: PhotoId[]) => {
    ticked.value = new Set();
    run(on);
  };
  const buttons = all.length > 0 && (
    <>
      <button type="button" class="button danger" onClick={onSingleClick(() => setDoomed(ids))}>
        Remove {which} for good…
      </button>
      <button type="button" class="button primary" onClick={onSingleClick(() => act(bringBack, ids))}>
        Bring back {which}
      </button>
    </>
  );
  return (
    <>
      <Dialog title="Recently removed" wide actions={buttons} onClose={onClose}>
        {albums.length > 0 && <DeletedAlbums albums={albums} />}
        <div class="dialog-photos removed" hidden={all.length === 0 && albums.length > 0}>
          {all.length > 0 && <PhotoGrid {...{ tiles, headings, actions, spot }} />}
          {photos?.length === 0 && (
            <div class="empty">
              <Trash2 />
              <h3>Nothing here</h3>
              <p>A photo that you remove, or an album that you delete, waits here for {KEPT_DAYS} days.</p>
            </div>
          )}
        </div>
      </Dialog>
      {doomed && (
        <Confirmation
          title={`Remove ${counted(doomed.length)} for good?`}
          yes="Yes, remove for good"
          no="Not yet"
          onConfirm={() => act(removeForGood, doomed)}
          onClose={() => setDoomed(undefined)}
        >
          This can’t be undone. Your files stay where they are, and a rescan won’t bring back those that you
          removed.
        </Confirmation>
      )}
    </>
  );
}

import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { counted, formatNumber } from '../../base/wording.ts';
import { saveFile } from '../../jobs/save-file.ts';
import { library } from '../../library/library.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { PhotoGrid } from '../../ui/grid/photo-grid.tsx';
import { TileList } from '../../ui/grid/tile-list.ts';
import { messageOf, reportFailure } from '../../ui/notice.tsx';
import { useAnswer } from '../../ui/use-answer.ts';
import { pathList, zipOfOriginals } from './export.ts';
import { SaveAlbum } from './save-album.tsx';

const { browsing, selection } = library;

/** The photos that were selected when it opened, so that one deselected by mistake can be taken back. */
function Review(): JSX.Element {
  const spot = useMemo(() => ({ top: 0, from: 0, to: 0 }), []);
  const tiles = useAnswer(async () => {
    const listing = await browsing.listingOf([...selection.peek()]);
    const list = new TileList([], { count: listing.indices.length, browsing, listing: async () => listing });
    await list.load(0, 1);
    return list;
  }, []);
  return <div class="review selecting">{tiles && <PhotoGrid tiles={tiles} spot={spot} plain />}</div>;
}

export function SelectionDialog({ onClose }: { onClose(): void }): JSX.Element {
  const ids = selection.value;
  const progress = useSignal('');
  const [saving, setSaving] = useState<AbortController>();
  useEffect(() => () => saving?.abort(), [saving]);
  const photos = () => browsing.photos([...ids]);
  const away =
    useAnswer(async () => (await library.atHand(await photos())).filter((is) => !is).length, [ids]) ?? 0;

  const saveZip = async () => {
    const stop = new AbortController();
    const tally = { saved: 0, missing: 0 };
    const onPhoto = (wasAtHand: boolean) => {
      tally[wasAtHand ? 'saved' : 'missing']++;
      progress.value = `Saving ${formatNumber(tally.saved)} of ${counted(ids.size)}…`;
    };
    setSaving(stop);
    try {
      await saveFile('photos.zip', zipOfOriginals(await photos(), library.original, stop.signal, onPhoto));
      const missing = tally.missing > 0 ? ` Not at hand, and left out: ${counted(tally.missing)}.` : '';
      progress.value = `Saved ${counted(tally.saved)}.${missing}`;
    } catch (error) {
      progress.value = stop.signal.aborted ? 'Cancelled.' : messageOf(error);
    }
    setSaving(undefined);
  };
  const saveList = async () => saveFile('photos.txt', new Blob([pathList(await photos())]));
  const remove = () => {
    onClose();
    library.remove(ids).catch(reportFailure);
  };

  const actions = (
    <>
      <button type="button" class="button danger" disabled={ids.size === 0} onClick={remove}>
        Remove from library
      </button>
      <button
        type="button"
        class="button"
        disabled={ids.size === 0}
        onClick={() => saveList().catch(reportFailure)}
      >
        Save list of paths
      </button>
      <button
        type="button"
        class="button primary"
        disabled={away === ids.size}
        onClick={() => (saving ? saving.abort() : saveZip())}
      >
        {saving ? 'Cancel' : 'Save as ZIP'}
      </button>
    </>
  );
  const awayNote = `Originals not at hand: ${counted(away)}. Reconnect their folders under Library to have them in the ZIP.`;
  return (
    <Dialog title={`${counted(ids.size)} selected`} wide actions={actions} onClose={onClose}>
      <div class="stack">
        <Review />
        <SaveAlbum ids={ids} />
        <p class="quiet" aria-live="polite">
          {progress.value || (away > 0 && awayNote)}
        </p>
      </div>
    </Dialog>
  );
}

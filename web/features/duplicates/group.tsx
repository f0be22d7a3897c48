import { Check, Heart, Lock, Trash2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { useId, useState } from 'preact/hooks';
import { formatDate } from '../../base/dates.ts';
import { counted, formatBytes, formatSeconds } from '../../base/wording.ts';
import { fileNameOf, folderOf } from '../../catalogue/photo.ts';
import { library } from '../../library/library.ts';
import { isInArchive } from '../../store/locations.ts';
import { Thumbnail } from '../../ui/grid/thumbnail.tsx';
import { reportFailure } from '../../ui/notice.tsx';
import { useAnswer } from '../../ui/use-answer.ts';
import { tilesOfIds } from '../../walk/tile-lists.ts';
import { useWalk } from '../../walk/walk.ts';
import { confirm, keep, split } from './choices.ts';
import { type Bar, canBeKeeper, isListed, type Plan, type PlannedFile } from './plan.ts';

const FILES_AT_A_TIME = 12;

export const KIND_NAMES: Record<Plan['kind'], string> = {
  exact: 'Exact copies',
  near: 'Near copies',
  burst: 'Bursts',
};

const WHY_IT_STAYS: Record<Bar, string> = {
  archive: 'Stays: it is inside a ZIP',
  bin: 'Stays: it is in a bin or snapshot',
  package: 'Stays: it belongs to another app',
  clip: 'Stays: it is half of a Live Photo',
  motion: 'Stays: only its picture is alike',
  pair: 'Stays with its RAW file',
  raw: 'Stays: it is a RAW file',
  twoPaths: 'Stays: may be one file by two paths',
  unread: 'Stays until a rescan: may be of a bracket',
  variant: 'Stays: its metadata differs',
};

const idsOf = (files: PlannedFile[]): string[] => [...new Set(files.map(({ photo }) => photo.id))];

function Fate({ plan, file }: { plan: Plan; file: PlannedFile }): JSX.Element {
  const { fate, photo, location } = file;
  if (fate === 'confirmed' || fate === 'unconfirmed') {
    return (
      <label class="duplicate-fate">
        <input
          type="checkbox"
          checked={fate === 'confirmed'}
          aria-label={`List for deleting: ${location.path}`}
          onChange={() => confirm(plan, [photo.id], fate !== 'confirmed')}
        />
        List for deleting
      </label>
    );
  }
  const [Icon, words] =
    fate === 'keeper'
      ? [Check, 'Keeper']
      : fate === 'exact' || fate === 'junk'
        ? [Trash2, photo.video ? 'Listed once all its bytes prove equal' : 'Listed: an exact copy']
        : [Lock, WHY_IT_STAYS[fate]];
  return (
    <p class="duplicate-fate">
      <Icon aria-hidden />
      {words}
    </p>
  );
}

function Card({ plan, file }: { plan: Plan; file: PlannedFile }): JSX.Element {
  const walk = useWalk();
  const { photo, location, fate } = file;
  const name = fileNameOf(location.path);
  const isOfKeeper = photo === plan.files[0].photo;
  const albums = useAnswer(() => library.albumsOf(photo.id), [photo.id, library.albums.value]) ?? [];
  library.hearts.version.value;
  const open = async () => {
    const ids = idsOf(plan.files);
    walk.open(await tilesOfIds(walk.collection.browsing, ids), ids.indexOf(photo.id));
  };
  return (
    <li class="duplicate" data-fate={fate} data-listed={isListed(file) || undefined}>
      <button type="button" class="duplicate-picture" onClick={() => open().catch(reportFailure)}>
        <Thumbnail tile={{ id: photo.id, name }} />
        {library.hearts.has(photo.id) && <Heart role="img" aria-label="Favourite" />}
      </button>
      <div class="duplicate-facts">
        <p class="duplicate-name">{name}</p>
        <p class="quiet">{folderOf(location.path) || 'Added without a folder'}</p>
        <p class="quiet">
          {photo.video && `${formatSeconds(photo.video.seconds)} · `}
          {photo.width} × {photo.height} · {formatBytes(location.size)}
        </p>
        <p class="quiet">
          {[photo.taken ? formatDate(photo.taken) : 'No date', photo.camera].filter(Boolean).join(' · ')}
        </p>
        {albums.length > 0 && <p>In {albums.map((album) => album.name).join(', ')}</p>}
      </div>
      <Fate plan={plan} file={file} />
      <div class="duplicate-actions">
        {fate !== 'keeper' && canBeKeeper(file) && !(isOfKeeper && isInArchive(location)) && (
          <button
            type="button"
            class="button"
            aria-label={`Keep this: ${location.path}`}
            onClick={() => keep(plan, file)}
          >
            Keep this
          </button>
        )}
        {!isOfKeeper && (
          <button
            type="button"
            class="button plain"
            aria-label={`Take out: ${location.path}`}
            title="It is a photo of its own"
            onClick={() => split([photo.id])}
          >
            Take out
          </button>
        )}
      </div>
    </li>
  );
}

export function Group({ plan }: { plan: Plan }): JSX.Element {
  const { kind, files, saving } = plan;
  const [limit, setLimit] = useState(FILES_AT_A_TIME);
  const titleId = useId();
  const shown = files.slice(0, limit);
  // Only what is there to be seen can be confirmed.
  const unconfirmed = idsOf(shown.filter(({ fate }) => fate === 'unconfirmed'));
  return (
    <article class="duplicate-group" aria-labelledby={titleId}>
      <div class="row">
        <h3 id={titleId}>
          {kind === 'burst' ? 'Burst' : KIND_NAMES[kind]}{' '}
          <span class="visually-hidden">of {files[0].location.path}</span>
        </h3>
        <p class="quiet">
          {counted(files.length, 'file')} ·{' '}
          {saving > 0 ? `${formatBytes(saving)} to save` : 'nothing to save'}
        </p>
        {kind !== 'exact' && (
          <div class="row">
            <button
              type="button"
              class="button"
              disabled={unconfirmed.length === 0}
              onClick={() => confirm(plan, unconfirmed, true)}
            >
              {shown.length < files.length ? 'List those shown' : 'List all but the keeper'}
            </button>
            <button type="button" class="button plain" onClick={() => split(idsOf(files))}>
              Split stack
            </button>
          </div>
        )}
      </div>
      <ul>
        {shown.map((file) => (
          <Card
            key={`${file.photo.id} ${file.location.root} ${file.location.path}`}
            plan={plan}
            file={file}
          />
        ))}
      </ul>
      {shown.length < files.length && (
        <button type="button" class="button" onClick={() => setLimit(2 * limit)}>
          Show more of these
        </button>
      )}
    </article>
  );
}

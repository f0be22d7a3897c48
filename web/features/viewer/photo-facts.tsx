import { useSignal } from '@preact/signals';
import { CalendarRange, Check, Copy, Download, Search, Trash2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { formatBytes, formatNumber } from '../../base/wording.ts';
import { isZone, labelName, partsOf } from '../../catalogue/label-names.ts';
import { takenAround } from '../../catalogue/moves.ts';
import { folderOf, nameOf, type Photo } from '../../catalogue/photo.ts';
import type { Painting } from '../../catalogue/place.ts';
import { toggleSelected } from '../../ui/grid/photo-tile.tsx';
import { messageOf } from '../../ui/notice.tsx';
import { LabelIcon, ZoneIcon } from '../../ui/zone-frame.tsx';
import { useWalk } from '../../walk/walk.ts';
import type { Slide } from './slides.ts';

/** The camera's clock is shown as it stood, whatever the device's time zone. */
const dates = new Intl.DateTimeFormat('en-GB', { dateStyle: 'long', timeStyle: 'short', timeZone: 'UTC' });

function Record({ photo: { taken, camera, width, height, locations } }: { photo: Photo }): JSX.Element {
  const { isUndated } = useWalk().collection;
  const folders = [...new Set(locations.map(({ path }) => folderOf(path)))].filter(Boolean);
  const bytes = locations[0]?.size;
  const rows = {
    Taken: isUndated ? [] : [taken ? dates.format(new Date(`${taken}Z`)) : 'undated'],
    Camera: camera ? [camera] : [],
    Size: [`${formatNumber(width)} × ${formatNumber(height)}${bytes ? `, ${formatBytes(bytes)}` : ''}`],
    Folder: folders,
  };
  return (
    <dl>
      {Object.entries(rows)
        .filter(([, values]) => values.length > 0)
        .map(([name, values]) => (
          <div key={name}>
            <dt>{name}</dt>
            {values.map((value) => (
              <dd key={value}>
                <bdi>{value}</bdi>
              </dd>
            ))}
          </div>
        ))}
    </dl>
  );
}

function Look({ labels }: Pick<Slide, 'labels'>): JSX.Element {
  const strongestLast = labels
    .toSorted((a, b) => a.membership - b.membership)
    .map(({ label }) => partsOf(label));
  const painting: Painting = Object.fromEntries(
    strongestLast.filter(({ kind }) => isZone(kind)).map(({ kind, value }) => [kind, value]),
  );
  return (
    <div class="viewer-look">
      <ZoneIcon painting={painting} />
      <ul aria-label="Labels">
        {labels.map(({ label, membership }) => (
          <li key={label}>
            <LabelIcon label={label} />
            {labelName(label)}
            <span class="quiet">{Math.round(100 * membership)}%</span>
          </li>
        ))}
      </ul>
    </div>
  );
}

interface PhotoFactsProps {
  slide: Slide;
  onReconnect(): Promise<void>;
  onClose(): void;
}

/** What is known of the photo in the viewer, and what can be done with it. */
export function PhotoFacts({
  slide: { photo, labels, picture },
  onReconnect,
  onClose,
}: PhotoFactsProps): JSX.Element {
  const walk = useWalk();
  const { ownership } = walk;
  const outcome = useSignal('');
  const action = (Icon: typeof Copy, name: string, act: () => Promise<unknown>, done = '') => {
    const run = async () => {
      outcome.value = await act().then(() => done, messageOf);
    };
    return (
      <button type="button" class="button" onClick={run}>
        <Icon /> {name}
      </button>
    );
  };
  const path = photo.locations[0]?.path ?? '';
  return (
    <>
      <h2>
        <bdi>{nameOf(photo)}</bdi>
      </h2>
      <div class="row">
        <button type="button" class="button primary" onClick={() => walk.pick(photo.id)}>
          <Search /> More like this
        </button>
        {photo.taken &&
          action(CalendarRange, 'Taken around this photo', () => walk.go(takenAround(photo.id)))}
        {ownership && (
          <>
            <button
              type="button"
              class="button"
              aria-pressed={ownership.selection.value.has(photo.id)}
              onClick={() => toggleSelected(ownership.selection, photo.id)}
            >
              <Check /> Select
            </button>
            {action(Download, 'Save', () => ownership.saveOriginal(photo))}
            {action(Copy, 'Copy path', () => navigator.clipboard.writeText(path), 'The path is copied.')}
            {action(Trash2, 'Remove', () => ownership.remove([photo.id]).then(onClose))}
          </>
        )}
      </div>
      <p class="viewer-outcome" aria-live="polite">
        {outcome}
      </p>
      {ownership && picture === 'missing' && (
        <div class="viewer-preview">
          This is the stored preview. The original is not at hand.
          {action(Search, 'Reconnect the folder', () => ownership.reconnect(photo).then(onReconnect))}
        </div>
      )}
      <Record photo={photo} />
      <Look labels={labels} />
    </>
  );
}

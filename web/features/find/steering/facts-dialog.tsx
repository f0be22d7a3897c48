import { useSignal } from '@preact/signals';
import { Eye, EyeOff } from 'lucide-preact';
import type { JSX } from 'preact';
import { counted, formatNumber } from '../../../base/wording.ts';
import { labelName, partsOf } from '../../../catalogue/label-names.ts';
import { withLabel, withoutLabel } from '../../../catalogue/moves.ts';
import type { LabelCount } from '../../../catalogue/page.ts';
import { Dialog } from '../../../ui/dialog.tsx';
import { useAnswer } from '../../../ui/use-answer.ts';
import { useWalk, type View } from '../../../walk/walk.ts';

const HEADINGS = { year: 'Year', month: 'Month', time: 'Time of day', camera: 'Camera' };
const TIMES = ['time:morning', 'time:afternoon', 'time:evening', 'time:night'];
/** Of more folders than this, the largest are listed and the others are found by typing. */
const LISTED_FOLDERS = 40;

const ofKind = (facts: LabelCount[], kind: string): LabelCount[] =>
  facts.filter(({ label }) => partsOf(label).kind === kind);

const inReadingOrder = (facts: LabelCount[]): LabelCount[] =>
  facts.toSorted(
    (a, b) =>
      TIMES.indexOf(a.label) - TIMES.indexOf(b.label) ||
      a.label.localeCompare(b.label, 'en', { numeric: true }),
  );

function Fact({ fact: { label, count } }: { fact: LabelCount }): JSX.Element {
  const walk = useWalk();
  const isOn = walk.place.labels.includes(label);
  return (
    <button
      type="button"
      class="button fact"
      aria-pressed={isOn}
      onClick={() => walk.go((isOn ? withoutLabel : withLabel)(walk.place, label))}
    >
      <bdi>{labelName(label)}</bdi> <span class="quiet">{formatNumber(count)}</span>
    </button>
  );
}

function Folders({ folders }: { folders: LabelCount[] }): JSX.Element | null {
  const { ownership } = useWalk();
  const typed = useSignal('');
  const leftOut = ownership?.leftOut.value ?? [];
  if (folders.length + leftOut.length === 0) return null;
  const wanted = typed.value.normalize().toLowerCase();
  const listed = folders
    .filter(({ label }) => labelName(label).normalize().toLowerCase().includes(wanted))
    .sort((a, b) => b.count - a.count)
    .slice(0, LISTED_FOLDERS);
  return (
    <div class="stack">
      <h3>Folder</h3>
      {(folders.length > LISTED_FOLDERS || wanted) && (
        <input
          type="search"
          class="field"
          aria-label="Find a folder"
          placeholder={`Find among ${counted(folders.length, 'folder')}`}
          onInput={({ currentTarget }) => {
            typed.value = currentTarget.value;
          }}
        />
      )}
      <ul class="folders">
        {inReadingOrder(listed).map((fact) => {
          const folder = partsOf(fact.label).value;
          return (
            <li key={folder}>
              <Fact fact={fact} />
              {ownership && (
                <button
                  type="button"
                  class="button plain quiet"
                  aria-label={`Leave out ${folder}`}
                  onClick={() => ownership.setLeftOut([...leftOut, folder])}
                >
                  <EyeOff /> <span class="roomy">Leave out</span>
                </button>
              )}
            </li>
          );
        })}
        {leftOut.map((folder) => (
          <li key={folder}>
            <s class="quiet">
              <bdi>{folder}</bdi>
            </s>
            <button
              type="button"
              class="button plain"
              aria-label={`Bring back ${folder}`}
              onClick={() => ownership?.setLeftOut(leftOut.filter((each) => each !== folder))}
            >
              <Eye /> Bring back
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
}

/** Counts are within the labels asked for by name, since adding one steers afresh from those. */
export function FactsDialog({
  view: { place, page },
  onClose,
}: {
  view: View;
  onClose(): void;
}): JSX.Element {
  const { browsing } = useWalk().collection;
  const facts = useAnswer(() => browsing.factCounts({ ...place, labels: place.chosen }), [place]) ?? [];
  const done = (
    <button type="button" class="button primary" onClick={onClose}>
      Show {counted(page.count)}
    </button>
  );
  return (
    <Dialog title="Filter" actions={done} onClose={onClose}>
      <div class="facts">
        {Object.entries(HEADINGS)
          .filter(([kind]) => ofKind(facts, kind).length > 0)
          .map(([kind, heading]) => (
            <div key={kind} class="stack">
              <h3>{heading}</h3>
              <div class="row">
                {inReadingOrder(ofKind(facts, kind)).map((fact) => (
                  <Fact key={fact.label} fact={fact} />
                ))}
              </div>
            </div>
          ))}
        <Folders folders={ofKind(facts, 'folder')} />
      </div>
    </Dialog>
  );
}

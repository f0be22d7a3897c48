import { ImageUp, Pipette, X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { counted } from '../../base/wording.ts';
import { withPalette } from '../../catalogue/moves.ts';
import type { PhotoId } from '../../catalogue/photo.ts';
import { MAX_PALETTE_COLOURS, type PaletteColour, type Zone, zones } from '../../catalogue/query.ts';
import { Thumbnail } from '../../ui/grid/thumbnail.tsx';
import { notify, reportFailure } from '../../ui/notice.tsx';
import { Panel } from '../../ui/panel.tsx';
import { useWalk } from '../../walk/walk.ts';
import { adding, changing, coloursIn, LEAST_SHARE } from './shares.ts';
import './palette-panel.css';

const STARTERS = {
  red: '#d7263d',
  orange: '#f4801f',
  yellow: '#f7d038',
  green: '#3f9b45',
  teal: '#1fa5a0',
  'sky blue': '#74b3ee',
  navy: '#16347a',
  purple: '#7b45ad',
  pink: '#f291b6',
  brown: '#7a4f2e',
  sand: '#ddc9a3',
  white: '#f7f7f5',
  grey: '#8a8a8a',
  black: '#111111',
};
const OFFERED_PHOTOS = 10;

interface RowProps {
  entry: PaletteColour;
  onChange(entry: PaletteColour): void;
  onRemove(): void;
}

function ColourRow({ entry, onChange, onRemove }: RowProps): JSX.Element {
  const { colour, share, zone } = entry;
  // The photos follow when the slider is let go.
  const [sliding, setSliding] = useState<{ entry: PaletteColour; percent: number }>();
  const percent = sliding?.entry === entry ? sliding.percent : Math.round(share * 100);
  return (
    <li>
      <input
        type="color"
        aria-label={`Change ${colour}`}
        value={colour}
        onChange={({ currentTarget }) => onChange({ ...entry, colour: currentTarget.value })}
      />
      <code>{colour}</code>
      <select
        class="field"
        aria-label={`Where ${colour} is`}
        value={zone ?? ''}
        onChange={({ currentTarget: { value } }) =>
          onChange({ colour, share, ...(value && { zone: value as Zone }) })
        }
      >
        <option value="">anywhere</option>
        {zones.map((each) => (
          <option key={each}>{each}</option>
        ))}
      </select>
      <button type="button" class="button plain" aria-label={`Take out ${colour}`} onClick={onRemove}>
        <X />
      </button>
      <input
        type="range"
        aria-label={`Share of ${colour}`}
        min={LEAST_SHARE * 100}
        value={percent}
        onInput={({ currentTarget }) => setSliding({ entry, percent: currentTarget.valueAsNumber })}
        onChange={({ currentTarget }) => onChange({ ...entry, share: currentTarget.valueAsNumber / 100 })}
      />
      <span class="quiet">{percent > 0 ? `${percent}%` : 'any'}</span>
    </li>
  );
}

function Adder({ onAdd }: { onAdd(colours: string[]): void }): JSX.Element {
  const [isWrong, setWrong] = useState(false);
  const onSubmit = (event: SubmitEvent) => {
    event.preventDefault();
    const form = event.currentTarget as HTMLFormElement;
    const colours = coloursIn(String(new FormData(form).get('hex')));
    setWrong(!colours);
    if (!colours) return;
    form.reset();
    onAdd(colours);
  };
  return (
    <>
      <div class="starters">
        {Object.entries(STARTERS).map(([name, colour]) => (
          <button
            key={name}
            type="button"
            title={name}
            aria-label={`Add ${name}`}
            style={{ backgroundColor: colour }}
            onClick={() => onAdd([colour])}
          />
        ))}
      </div>
      <form class="palette-hex" onSubmit={onSubmit}>
        <input name="hex" class="field" aria-label="Hex colours" placeholder="#0b3d91" autocomplete="off" />
        <button type="submit" class="button">
          Add
        </button>
        <label class="button">
          <Pipette /> Picker
          <input type="color" onChange={({ currentTarget }) => onAdd([currentTarget.value])} />
        </label>
      </form>
      {isWrong && (
        <p class="error" role="alert">
          A hex colour has three or six digits, as in #0b3d91.
        </p>
      )}
    </>
  );
}

export function PalettePanel({ onClose }: { onClose(): void }): JSX.Element {
  const walk = useWalk();
  const { palette } = walk.query.value;
  const page = walk.page.value;
  const set = (next: PaletteColour[]) => walk.go(withPalette(walk.latest, next));
  const add = (colours: string[]) => {
    const next = colours.reduce(adding, walk.latest.palette);
    const left = colours.filter((colour) => !next.some((each) => each.colour === colour));
    if (left.length > 0) notify({ text: `A palette takes five colours, so ${left.join(', ')} stayed out.` });
    set(next);
  };
  const takeFrom = async (id: PhotoId) => {
    const details = await walk.collection.browsing.details(id);
    if (details) await set(details.palette);
  };
  const takeFromFile = async (input: HTMLInputElement) => {
    const [file] = input.files ?? [];
    input.value = '';
    if (file && walk.ownership) await set(await walk.ownership.paletteOfFile(file));
  };
  const foot = (
    <>
      <p class="quiet">
        {palette.length > 0
          ? `${counted(page?.close ?? 0)} match closely`
          : 'Up to five colours, each with a share.'}
      </p>
      <button type="button" class="button" disabled={palette.length === 0} onClick={() => set([])}>
        Clear
      </button>
    </>
  );
  return (
    <Panel title="Search by a palette" foot={foot} onClose={onClose}>
      <div class="palette stack">
        {palette.length > 0 && (
          <ul class="palette-colours">
            {palette.map((entry, at) => (
              <ColourRow
                key={at}
                entry={entry}
                onChange={(changed) => set(changing(palette, at, changed))}
                onRemove={() => set(palette.toSpliced(at, 1))}
              />
            ))}
          </ul>
        )}
        {palette.length < MAX_PALETTE_COLOURS && (
          <>
            <h3>Add a colour</h3>
            <Adder onAdd={add} />
          </>
        )}
        <h3>Or take a photo’s colours</h3>
        <div class="palette-photos">
          {page?.photos.slice(0, OFFERED_PHOTOS).map((tile) => (
            <button
              key={tile.id}
              type="button"
              aria-label={`Take the colours of ${tile.name}`}
              onClick={() => takeFrom(tile.id).catch(reportFailure)}
            >
              <Thumbnail tile={tile} decorative small />
            </button>
          ))}
        </div>
        {walk.ownership && (
          <label class="button">
            <ImageUp /> Use a picture that is not here
            <input
              type="file"
              class="visually-hidden"
              onChange={({ currentTarget }) => takeFromFile(currentTarget).catch(reportFailure)}
            />
          </label>
        )}
        <p class="quiet">Any other photo’s palette is under its details in the viewer.</p>
      </div>
    </Panel>
  );
}

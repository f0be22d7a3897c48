import { useSignal } from '@preact/signals';
import { X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { counted } from '../../../base/wording.ts';
import { paintName } from '../../../catalogue/label-names.ts';
import { withPainting } from '../../../catalogue/moves.ts';
import type { Paint } from '../../../catalogue/page.ts';
import { type Painting, type Zone, zones } from '../../../catalogue/place.ts';
import { useAnswer } from '../../../ui/use-answer.ts';
import { colourOf, DRAWN_BORDER, zoneCorners } from '../../../ui/zone-frame.tsx';
import { useWalk, type View } from '../../../walk/walk.ts';
import './paint-panel.css';

const shortNumbers = new Intl.NumberFormat('en', { notation: 'compact' });

const spans = (family: Paint, { firstTerm }: Paint): boolean =>
  firstTerm >= family.firstTerm && firstTerm < family.firstTerm + family.termCount;

/** A column for each family, with the family first. Black and white, which have none, join the greys. */
function columnsOf(palette: Paint[]): Paint[][] {
  const families = palette.filter(({ termCount }) => termCount > 1);
  const terms = palette.filter(({ termCount }) => termCount === 1).reverse();
  const familyOf = (term: Paint) => families.find((family) => spans(family, term)) ?? families.at(-1);
  return families.map((family) => [family, ...terms.filter((term) => familyOf(term) === family)]);
}

interface FrameProps {
  painting: Painting;
  current: Zone;
  onChoose(zone: Zone): void;
}

function Frame({ painting, current, onChoose }: FrameProps): JSX.Element {
  const palette = useWalk().palette.value;
  return (
    <div class="paint-frame">
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
        {[...zones, current].map((zone, layer) => (
          <polygon
            key={`${zone} ${layer}`}
            points={zoneCorners(zone, DRAWN_BORDER).join(' ')}
            fill={colourOf(palette, painting[zone]) ?? 'var(--well)'}
          />
        ))}
      </svg>
      {zones.map((zone) => (
        <button
          key={zone}
          type="button"
          style={{ gridArea: zone }}
          aria-pressed={zone === current}
          aria-label={painting[zone] ? `${zone}: ${paintName(painting[zone])}` : zone}
          onClick={() => onChoose(zone)}
        >
          <span>{zone}</span>
        </button>
      ))}
    </div>
  );
}

/** Lies beside the photos, which follow every stroke. */
export function PaintPanel({ view: { place }, onClose }: { view: View; onClose(): void }): JSX.Element {
  const walk = useWalk();
  const palette = walk.palette.value;
  const zone = useSignal<Zone>('top');
  const panel = useRef<HTMLElement>(null);
  const { painting } = place;
  const counts = useAnswer(
    () => walk.collection.browsing.paintCounts({ ...place, labels: place.chosen }, zone.value),
    [place, zone.value],
  );
  const isBlank = Object.keys(painting).length === 0;
  const paint = (name: string) => {
    const { [zone.value]: before, ...others } = painting;
    walk.go(withPainting(place, before === name ? others : { ...others, [zone.value]: name }));
  };
  useLayoutEffect(() => {
    const opener = document.activeElement as HTMLElement;
    panel.current?.querySelector<HTMLElement>('.paint-frame button')?.focus();
    return () => opener.focus();
  }, []);
  return (
    <aside
      ref={panel}
      class="paint-panel"
      aria-label="Paint what you remember"
      onKeyDown={({ key }) => key === 'Escape' && onClose()}
    >
      <div class="paint-head">
        <h2>Paint what you remember</h2>
        <button type="button" class="button plain" aria-label="Close" onClick={onClose}>
          <X />
        </button>
      </div>
      <Frame
        painting={painting}
        current={zone.value}
        onChoose={(chosen) => {
          zone.value = chosen;
        }}
      />
      <div class="paints">
        {columnsOf(palette).flatMap((column) =>
          column.map((each) => {
            const count = counts?.withPaint[palette.indexOf(each)] ?? 0;
            const name = `${paintName(each.name)}, ${counted(count)}`;
            return (
              <button
                key={each.name}
                type="button"
                class={each.termCount > 1 ? 'family' : undefined}
                title={name}
                aria-label={name}
                aria-pressed={painting[zone.value] === each.name}
                onClick={() => paint(each.name)}
              >
                <i style={{ backgroundColor: colourOf(palette, each.name) }} />
                {counts ? shortNumbers.format(count) : '\u00a0'}
              </button>
            );
          }),
        )}
      </div>
      <div class="paint-foot">
        <p class="quiet" aria-live="polite">
          {isBlank || !counts
            ? 'Choose a zone, then its colour. The top row takes any shade.'
            : `Exact match: ${counted(counts.matching)}. Near misses follow.`}
        </p>
        <button
          type="button"
          class="button"
          disabled={isBlank}
          onClick={() => walk.go(withPainting(place, {}))}
        >
          Clear
        </button>
      </div>
    </aside>
  );
}

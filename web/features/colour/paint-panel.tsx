import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { counted } from '../../base/wording.ts';
import { paintName } from '../../catalogue/label-names.ts';
import { withPainting } from '../../catalogue/moves.ts';
import type { Paint } from '../../catalogue/page.ts';
import { type Painting, type Query, type Zone, zones } from '../../catalogue/query.ts';
import { Panel } from '../../ui/panel.tsx';
import { useAnswer } from '../../ui/use-answer.ts';
import { colourOf, zoneCorners } from '../../walk/label-icon.tsx';
import { useWalk } from '../../walk/walk.ts';
import './paint-panel.css';

const shortNumbers = new Intl.NumberFormat('en', { notation: 'compact' });

const spans = (family: Paint, { firstTerm }: Paint): boolean =>
  firstTerm >= family.firstTerm && firstTerm < family.firstTerm + family.termCount;

/** A column for each family, with the family first. Black and white, which have none, join the greys. */
function columnsOf(paints: Paint[]): Paint[][] {
  const families = paints.filter(({ termCount }) => termCount > 1);
  const terms = paints.filter(({ termCount }) => termCount === 1).reverse();
  const familyOf = (term: Paint) => families.find((family) => spans(family, term)) ?? families.at(-1);
  return families.map((family) => [family, ...terms.filter((term) => familyOf(term) === family)]);
}

interface FrameProps {
  painting: Painting;
  current: Zone;
  onChoose(zone: Zone): void;
}

function Frame({ painting, current, onChoose }: FrameProps): JSX.Element {
  const paints = useWalk().paints.value;
  return (
    <div class="paint-frame">
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
        {[...zones, current].map((zone, layer) => (
          <polygon
            key={`${zone} ${layer}`}
            points={zoneCorners(zone)}
            fill={colourOf(paints, painting[zone]) ?? 'var(--well)'}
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

export function PaintPanel({ onClose }: { onClose(): void }): JSX.Element {
  const walk = useWalk();
  const paints = walk.paints.value;
  const zone = useSignal<Zone>('top');
  const query = walk.query.value;
  const { painting } = query;
  const counts = useAnswer(
    () => walk.collection.browsing.paintCounts(query, zone.value),
    [walk.page.value, zone.value],
  );
  const isBlank = Object.keys(painting).length === 0;
  const stroke = (name: string): Query => {
    const { [zone.value]: before, ...others } = walk.latest.painting;
    return withPainting(walk.latest, before === name ? others : { ...others, [zone.value]: name });
  };
  const foot = (
    <>
      <p class="quiet">
        {isBlank
          ? 'Choose a zone, then its colour. The top row takes any shade.'
          : `Close matches: ${counted(walk.page.value?.close ?? 0)}. Near misses follow.`}
      </p>
      <button
        type="button"
        class="button"
        disabled={isBlank}
        onClick={() => walk.go(withPainting(walk.latest, {}))}
      >
        Clear
      </button>
    </>
  );
  return (
    <Panel title="Paint what you remember" foot={foot} onClose={onClose}>
      <div class="painting">
        <Frame
          painting={painting}
          current={zone.value}
          onChoose={(chosen) => {
            zone.value = chosen;
          }}
        />
        <div class="paints">
          {columnsOf(paints)
            .flat()
            .map((each) => {
              const isOn = painting[zone.value] === each.name;
              const count = counts?.withPaint[paints.indexOf(each)];
              // Pressing it again takes it off, so its count would promise the wrong page.
              const isCounted = !isOn && count !== undefined;
              const name = paintName(each.name) + (isCounted ? `, ${counted(count)}` : '');
              return (
                <button
                  key={each.name}
                  type="button"
                  class={each.termCount > 1 ? 'family' : undefined}
                  title={name}
                  aria-label={name}
                  aria-pressed={isOn}
                  onClick={() => walk.go(stroke(each.name))}
                >
                  <i style={{ backgroundColor: colourOf(paints, each.name) }} />
                  {isCounted ? shortNumbers.format(count) : isOn ? '✓' : '\u00a0'}
                </button>
              );
            })}
        </div>
      </div>
    </Panel>
  );
}

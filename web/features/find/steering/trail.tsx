// How the user got here: each pick and each label, and the way to take any one back.
import { Ban, RotateCcw, X } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { counted } from '../../../base/wording.ts';
import { labelName } from '../../../catalogue/label-names.ts';
import {
  inOrder,
  type Move,
  startOver,
  withoutChoice,
  withoutExample,
  withoutLabel,
  withPainting,
} from '../../../catalogue/moves.ts';
import type { Example } from '../../../catalogue/place.ts';
import { Thumbnail } from '../../../ui/grid/thumbnail.tsx';
import { LabelIcon, ZoneIcon } from '../../../ui/zone-frame.tsx';
import { useWalk, type View } from '../../../walk/walk.ts';

interface ChipProps {
  /** Completes "Remove …". */
  name: string;
  removal: Move;
  isPicture?: boolean;
  children: ComponentChildren;
}

function Chip({ name, removal, isPicture, children }: ChipProps): JSX.Element {
  const walk = useWalk();
  return (
    <li>
      <button
        type="button"
        class={isPicture ? 'chip picture' : 'chip'}
        aria-label={`Remove ${name}`}
        title={`Remove ${name}`}
        onClick={() => walk.go(removal)}
      >
        {children}
        <X size={13} />
      </button>
    </li>
  );
}

function ExamplePicture({ example: { thumbnail } }: { example: Example }): JSX.Element {
  const address = useMemo(() => URL.createObjectURL(new Blob([thumbnail])), [thumbnail]);
  useEffect(() => () => URL.revokeObjectURL(address), [address]);
  return <img class="thumbnail" src={address} alt="" />;
}

export function Trail({ view: { id, place, page } }: { view: View }): JSX.Element {
  const walk = useWalk();
  const chips = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const { current } = chips;
    current?.scrollTo((current.firstElementChild?.clientWidth ?? 0) - current.clientWidth, 0);
  }, [id]);
  return (
    <div class="trail">
      <button type="button" class="button plain" title="Start over" onClick={() => walk.go(startOver())}>
        <RotateCcw />
        <span class="roomy">Start over</span>
      </button>
      <div ref={chips} class="chips">
        <ol aria-label="Trail">
          {place.example && (
            <Chip name="the example" removal={withoutExample(place)} isPicture>
              <ExamplePicture example={place.example} />
            </Chip>
          )}
          {Object.keys(place.painting).length > 0 && (
            <Chip name="the painting" removal={withPainting(place, {})} isPicture>
              <ZoneIcon painting={place.painting} />
            </Chip>
          )}
          {place.choices.map(({ picked }, step) => {
            const tile = page.picks[step];
            if (picked && !tile) return null;
            const name = tile ? `pick ${tile.name}` : 'the step “None of these”';
            return (
              <Chip key={`${step} ${picked}`} name={name} removal={withoutChoice(place, step)} isPicture>
                {tile ? <Thumbnail tile={tile} decorative /> : <Ban class="refusal" />}
              </Chip>
            );
          })}
          {page.around && (
            <Chip name={`taken around ${page.around.name}`} removal={inOrder(place, 'look')} isPicture>
              <Thumbnail tile={page.around} decorative />
              taken around
            </Chip>
          )}
        </ol>
        <ul aria-label="Labels">
          {page.labels.map((label) => (
            <Chip key={label} name={labelName(label)} removal={withoutLabel(place, label)}>
              <LabelIcon label={label} />
              <span class="chip-words">
                <bdi>{labelName(label)}</bdi>
              </span>
            </Chip>
          ))}
        </ul>
      </div>
      <span class="node-count quiet" aria-live="polite">
        {counted(page.count)} here
      </span>
    </div>
  );
}

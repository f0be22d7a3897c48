// How the user got here: every part of the query, and the way to take any one back.
import { ArrowLeftRight, Ban, X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { turned, without } from '../../../catalogue/moves.ts';
import type { Chip } from '../../../catalogue/page.ts';
import { Thumbnail } from '../../../ui/grid/thumbnail.tsx';
import { KindIcon, LabelIcon } from '../../../walk/label-icon.tsx';
import { type Shown, useWalk } from '../../../walk/walk.ts';
import { isCramped } from '../screen.ts';
import { latestChip } from './chip-order.ts';

function ExamplePicture({ thumbnail }: { thumbnail: Uint8Array<ArrayBuffer> }): JSX.Element {
  const address = useMemo(() => URL.createObjectURL(new Blob([thumbnail])), [thumbnail]);
  useEffect(() => () => URL.revokeObjectURL(address), [address]);
  return <img class="thumbnail" src={address} alt="" />;
}

function Emblem({ chip: { kind, tile, thumbnail, swatch, labels } }: { chip: Chip }): JSX.Element {
  if (tile) return <Thumbnail tile={tile} decorative small />;
  if (thumbnail) return <ExamplePicture thumbnail={thumbnail} />;
  if (labels?.[0]) return <LabelIcon label={labels[0]} />;
  if (swatch) return <i class="swatch" style={{ backgroundColor: swatch }} />;
  return kind === 'refusal' ? <Ban /> : <KindIcon kind={kind} />;
}

function wordsOn({ kind, tile, words }: Chip): string {
  if (tile) return 'pick';
  // Where space is short, a folder goes by its own name.
  const isOneFolder = kind === 'folder' && !words.includes(' or ');
  return isOneFolder && isCramped.value ? words.slice(words.lastIndexOf('/') + 1) : words;
}

export function Trail({ shown: { id, query, page } }: { shown: Shown }): JSX.Element {
  const walk = useWalk();
  const list = useRef<HTMLOListElement>(null);
  // Brings the newest chip into view. That waits for the frame, so that the page is laid out only once.
  useLayoutEffect(() => {
    const newest = page.chips.indexOf(latestChip(page.chips) as Chip);
    const reveal = () =>
      list.current?.children[newest]?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    const frame = requestAnimationFrame(reveal);
    return () => cancelAnimationFrame(frame);
  }, [id]);
  return (
    <ol ref={list} class="trail" aria-label="Trail">
      {page.chips.map((chip) => {
        const name = chip.tile ? `Remove pick ${chip.tile.name}` : `Remove ${wordsOn(chip)}`;
        const rest = without(query, chip.part);
        const opposite = turned(query, chip);
        return (
          <li key={JSON.stringify(chip.part)} class={chip.isDenied ? 'denied' : undefined}>
            {opposite && (
              <button
                type="button"
                class="pill chip-turn"
                aria-label={`Turn round ${wordsOn(chip)}`}
                title={chip.isDenied ? 'Show only these' : 'Leave these out'}
                onClick={({ detail }) => detail < 2 && walk.go(opposite)}
              >
                {chip.isDenied ? <Ban size={14} /> : <ArrowLeftRight size={14} />}
              </button>
            )}
            <button
              type="button"
              class="pill chip"
              aria-label={name}
              title={name}
              onPointerEnter={() => walk.prepare(rest)}
              onClick={({ detail }) => detail < 2 && walk.go(rest)}
            >
              <Emblem chip={chip} />
              <bdi>{wordsOn(chip)}</bdi>
              <X class="quiet" />
            </button>
          </li>
        );
      })}
    </ol>
  );
}

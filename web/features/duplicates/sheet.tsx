import { ArrowRight } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { counted, formatBytes } from '../../base/wording.ts';
import { fileNameOf, type PhotoId } from '../../catalogue/photo.ts';
import { library } from '../../library/library.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { Thumbnail } from '../../ui/grid/thumbnail.tsx';
import { type Batch, type Candidate, idOf } from './batches.ts';
import { bytesOf, type PhotoFile } from './plan.ts';

/** The least room for a picture and for a pair, and the height of both, in pixels. */
const CELL = { single: 130, pair: 220, height: 132 };
const SPARE_ROWS = 2;

const sizeOf = ({ photo }: PhotoFile): string => `${photo.width} × ${photo.height}`;

function Picture({ file }: { file: PhotoFile }): JSX.Element {
  return (
    <span class="sheet-picture" title={file.location.path}>
      <Thumbnail tile={{ id: file.photo.id }} decorative small />
    </span>
  );
}

interface CellProps {
  candidate: Candidate;
  isTicked: boolean;
  onToggle?(): void;
}

function Cell({ candidate: { files, keeper }, isTicked, onToggle }: CellProps): JSX.Element {
  const [file] = files;
  const Tag = onToggle ? 'label' : 'div';
  return (
    <Tag class="sheet-cell" data-kept={!isTicked || undefined}>
      <span class="sheet-pictures">
        <Picture file={file} />
        {keeper && <Picture file={keeper} />}
      </span>
      {onToggle && (
        <input
          type="checkbox"
          checked={isTicked}
          aria-label={`List for deleting: ${file.location.path}`}
          onChange={onToggle}
        />
      )}
      <bdi>{fileNameOf(file.location.path)}</bdi>
      <span class="quiet">
        {!keeper || sizeOf(keeper) === sizeOf(file) ? formatBytes(bytesOf(files)) : sizeOf(file)}
        {keeper && (
          <>
            <ArrowRight role="img" aria-label="gives way to" />
            {sizeOf(keeper) === sizeOf(file) ? formatBytes(keeper.location.size) : sizeOf(keeper)}
          </>
        )}
      </span>
    </Tag>
  );
}

/** Only the rows near the view exist, so thousands scroll as a few do. */
function Cells({
  count,
  width,
  cell,
}: {
  count: number;
  width: number;
  cell(at: number): JSX.Element;
}): JSX.Element {
  const scroller = useRef<HTMLElement>(null);
  const [{ columns, first, last }, setView] = useState({ columns: 1, first: 0, last: 0 });
  const measure = () => {
    const { clientWidth, clientHeight, scrollTop } = scroller.current as HTMLElement;
    setView({
      columns: Math.max(2, Math.floor(clientWidth / width)),
      first: Math.max(0, Math.floor(scrollTop / CELL.height) - SPARE_ROWS),
      last: Math.ceil((scrollTop + clientHeight) / CELL.height) + SPARE_ROWS,
    });
  };
  useLayoutEffect(() => {
    const observer = new ResizeObserver(measure);
    observer.observe(scroller.current as HTMLElement);
    return () => observer.disconnect();
  }, []);
  const from = first * columns;
  const style = {
    height: `${Math.ceil(count / columns) * CELL.height}px`,
    paddingTop: `${first * CELL.height}px`,
    grid: `auto-flow ${CELL.height}px / repeat(${columns}, minmax(0, 1fr))`,
  };
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, also by keyboard
    <section ref={scroller} class="sheet" aria-label="Files" tabIndex={0} onScroll={measure}>
      <div style={style}>
        {Array.from({ length: Math.min(count, last * columns) - from }, (_, at) => cell(from + at))}
      </div>
    </section>
  );
}

/** A batch to glance over. Nothing is listed until its button is pressed. */
export function Sheet({ batch: given, onClose }: { batch: Batch; onClose(): void }): JSX.Element {
  const [isReversed, setReversed] = useState(false);
  const batch = (isReversed && given.reverse) || given;
  const candidates = useMemo(batch.candidates, [batch]);
  const [kept, setKept] = useState<ReadonlySet<PhotoId>>(
    () => new Set(batch.sparesHearts ? candidates.map(idOf).filter((id) => library.hearts.has(id)) : []),
  );
  const chosen = candidates.filter((each) => !kept.has(idOf(each)));
  const files = chosen.flatMap((each) => each.files);
  const toggle = (id: PhotoId) =>
    setKept(new Set(kept.has(id) ? [...kept].filter((it) => it !== id) : [...kept, id]));
  const list = () => {
    batch.list(chosen);
    onClose();
  };
  const actions = (
    <>
      {batch.hasTicks && (
        <button
          type="button"
          class="button plain sheet-other"
          onClick={() => setKept(new Set(kept.size > 0 ? [] : candidates.map(idOf)))}
        >
          {kept.size > 0 ? 'Tick all' : 'Untick all'}
        </button>
      )}
      {given.reverse && (
        <button type="button" class="button plain sheet-other" onClick={() => setReversed(!isReversed)}>
          Keep this folder instead
        </button>
      )}
      <p class="quiet">{formatBytes(bytesOf(files))}</p>
      <button type="button" class="button primary" disabled={files.length === 0} onClick={list}>
        List {counted(files.length, 'file')} for deleting
      </button>
    </>
  );
  const cell = (at: number) => {
    const candidate = candidates[at] as Candidate;
    const id = idOf(candidate);
    return (
      <Cell
        key={at}
        candidate={candidate}
        isTicked={!kept.has(id)}
        onToggle={batch.hasTicks ? () => toggle(id) : undefined}
      />
    );
  };
  return (
    <Dialog title={batch.title} wide actions={actions} onClose={onClose}>
      <div class="stack">
        <p class="quiet">{batch.note}</p>
        <Cells
          count={candidates.length}
          width={candidates[0]?.keeper ? CELL.pair : CELL.single}
          cell={cell}
        />
      </div>
    </Dialog>
  );
}

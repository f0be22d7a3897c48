import { useSignal } from '@preact/signals';
import { Ban, ImageUp, ListFilter, Network, Paintbrush, SquareCheckBig } from 'lucide-preact';
import type { JSX } from 'preact';
import { inOrder, noneOf } from '../../../catalogue/moves.ts';
import type { Order } from '../../../catalogue/place.ts';
import { reportFailure } from '../../../ui/notice.tsx';
import { onDemand } from '../../../ui/on-demand.tsx';
import { photosOnScreen } from '../../../walk/on-screen.ts';
import { useWalk, type View } from '../../../walk/walk.ts';
import { ExampleDialog } from './example-dialog.tsx';
import { FactsDialog } from './facts-dialog.tsx';
import { PaintPanel } from './paint-panel.tsx';
import './steering.css';

const MapDialog = onDemand(async () => (await import('../map/map-dialog.tsx')).MapDialog);

const tools = {
  Paint: { Icon: Paintbrush, Panel: PaintPanel, hint: 'Paint the colours that you remember' },
  Example: { Icon: ImageUp, Panel: ExampleDialog, hint: 'Find photos like a picture that you have' },
  Filter: { Icon: ListFilter, Panel: FactsDialog, hint: 'Filter by date, camera or folder' },
  Map: { Icon: Network, Panel: MapDialog, hint: 'See where you are in the lattice' },
};
type ToolName = keyof typeof tools;

export function Toolbar({ view }: { view: View }): JSX.Element {
  const walk = useWalk();
  const { collection, ownership } = walk;
  const { place, page } = view;
  const open = useSignal<ToolName | undefined>(undefined);
  const show = (name?: ToolName) => {
    open.value = name;
  };
  const tool = (name: ToolName) => {
    const { Icon, hint } = tools[name];
    const isOpen = open.value === name;
    return (
      <button
        type="button"
        class="button plain"
        title={hint}
        aria-expanded={isOpen}
        onClick={() => show(isOpen ? undefined : name)}
      >
        <Icon />
        <span class="spacious">{name}</span>
      </button>
    );
  };
  const selectAll = async () => {
    const ids = await collection.browsing.ids(place);
    if (ownership) ownership.selection.value = new Set([...ownership.selection.value, ...ids]);
  };
  const Panel = open.value && tools[open.value].Panel;
  return (
    <div class="toolbar">
      <button
        type="button"
        class="button"
        disabled={page.count === 0}
        onClick={() => walk.go(noneOf(place, photosOnScreen()))}
      >
        <Ban />
        None of these
      </button>
      {tool('Paint')}
      {Panel && <Panel view={view} onClose={() => show()} />}
      {ownership && tool('Example')}
      {!collection.isUndated && tool('Filter')}
      {tool('Map')}
      {ownership && (
        <button
          type="button"
          class="button plain"
          title="Select all the photos here"
          onClick={() => selectAll().catch(reportFailure)}
        >
          <SquareCheckBig />
          <span class="spacious">Select all</span>
        </button>
      )}
      {!collection.isUndated && (
        <select
          class="field"
          aria-label="Order"
          value={place.order}
          onChange={({ currentTarget }) => walk.go(inOrder(place, currentTarget.value as Order))}
        >
          <option value="look">By look</option>
          <option value="newest">Newest first</option>
          <option value="oldest">Oldest first</option>
        </select>
      )}
    </div>
  );
}

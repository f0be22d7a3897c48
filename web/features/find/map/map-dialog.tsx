import { Graph, layout } from '@dagrejs/dagre';
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { counted, formatNumber } from '../../../base/wording.ts';
import { toNeighbour } from '../../../catalogue/moves.ts';
import type { LatticeMap } from '../../../catalogue/page.ts';
import { Dialog } from '../../../ui/dialog.tsx';
import { Thumbnail } from '../../../ui/grid/thumbnail.tsx';
import { useAnswer } from '../../../ui/use-answer.ts';
import { LabelIcon } from '../../../walk/label-icon.tsx';
import { MoveLink } from '../../../walk/move-link.tsx';
import { useWalk } from '../../../walk/walk.ts';
import './map.css';

const NODE = { width: 80, height: 84 };
const ICONS_PER_NODE = 2;

interface Point {
  x: number;
  y: number;
}

interface Drawing {
  width: number;
  height: number;
  centres: Point[];
  /** For each edge, the points that it passes between the rows of nodes. */
  bends: Point[][];
}

function draw({ nodes, edges }: LatticeMap): Drawing {
  const graph = new Graph().setGraph({ nodesep: 12, edgesep: 6, ranksep: 52, marginx: 6, marginy: 6 });
  for (const index of nodes.keys()) graph.setNode(String(index), { ...NODE });
  for (const { parent, child } of edges) graph.setEdge(String(parent), String(child), {});
  layout(graph);
  return {
    ...graph.graph(),
    centres: nodes.map((_, index) => graph.node(String(index))),
    bends: edges.map(({ parent, child }) => graph.edge(String(parent), String(child)).points.slice(2, -2)),
  };
}

/** Leaves each point and reaches the next straight downwards. */
const curveThrough = (points: Point[]): string =>
  points
    .map(({ x, y }, at) => {
      const from = points[at - 1];
      return from ? `C${from.x} ${(from.y + y) / 2} ${x} ${(from.y + y) / 2} ${x} ${y}` : `M${x} ${y}`;
    })
    .join('');

function Diagram({ map }: { map: LatticeMap }): JSX.Element {
  const query = useWalk().query.value;
  const { width, height, centres, bends } = useMemo(() => draw(map), [map]);
  const sheet = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const here = sheet.current?.querySelector<HTMLElement>('[aria-current]');
    here?.scrollIntoView({ block: 'center', inline: 'center' });
    if (document.activeElement === document.body) here?.focus();
  }, [map]);
  const edgeOf = (node: number, side: number): Point => {
    const { x, y } = centres[node] as Point;
    return { x, y: y + (side * NODE.height) / 2 };
  };
  return (
    <div ref={sheet} class="map-sheet" style={{ width: `${width}px`, height: `${height}px` }}>
      <svg width={width} height={height} aria-hidden="true">
        {map.edges.map(({ parent, child }, edge) => (
          <path
            key={`${parent} ${child}`}
            class={parent === 0 || child === 0 ? 'near' : undefined}
            d={curveThrough([edgeOf(parent, 1), ...(bends[edge] ?? []), edgeOf(child, -1)])}
          />
        ))}
      </svg>
      {map.nodes.map((node, index) => {
        const labels = node.filters.flat();
        const name = `${counted(node.count)}: ${node.words || 'all'}`;
        const { x, y } = edgeOf(index, -1);
        const own = labels.filter((label) => !query.filters.flat().includes(label));
        return (
          <MoveLink
            key={labels.join()}
            class="map-node"
            title={name}
            aria-label={name}
            aria-current={index === 0 ? 'location' : undefined}
            style={{
              left: `${x - NODE.width / 2}px`,
              top: `${y}px`,
              width: `${NODE.width}px`,
              height: `${NODE.height}px`,
            }}
            query={toNeighbour(query, node)}
          >
            {node.samples[0] && <Thumbnail tile={node.samples[0]} decorative small />}
            <span>
              {(own.length > 0 ? own : labels).slice(0, ICONS_PER_NODE).map((label) => (
                <LabelIcon key={label} label={label} />
              ))}
              {formatNumber(node.count)}
            </span>
          </MoveLink>
        );
      })}
    </div>
  );
}

/** The Hasse diagram around the current node. A click moves there, and the map follows. */
export function MapDialog({ onClose }: { onClose(): void }): JSX.Element {
  const { collection, query, page } = useWalk();
  const map = useAnswer(() => collection.browsing.map(query.value), [page.value]);
  const actions = (
    <>
      <p class="quiet map-legend">
        {map?.isWhole ? 'The whole lattice.' : 'The lattice around you.'} Each group holds those that hang
        below it.
      </p>
      <button type="button" class="button primary" onClick={onClose}>
        Show {counted(page.value?.count ?? 0)}
      </button>
    </>
  );
  return (
    <Dialog title="Lattice diagram" wide actions={actions} onClose={onClose}>
      <div class="map">{map && map.nodes.length > 0 && <Diagram map={map} />}</div>
    </Dialog>
  );
}

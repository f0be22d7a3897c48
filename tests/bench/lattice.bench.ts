// The whole lattice with its cover edges, in WASM, beside the independent counter in Python.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadLab } from '../../scripts/load-wasm.ts';
import { markdownTable } from '../../scripts/markdown-table.ts';
import { formatNumber } from '../../web/base/wording.ts';
import { MAX_NODE_LIMIT } from '../../web/features/lab/experiment.ts';
import { scratch, writeFile } from '../support/scenes.ts';
import { hasShared, shared } from '../support/shared.ts';
import { sharedPhotos, tenfoldPhotos } from '../support/shared-photos.ts';

const RUNS = 5;
const THRESHOLD = { rule: 'constant', low: 0.3, high: 0.3 };

if (!hasShared) {
  console.log('Skipped: this needs ../shared/photos and ../shared/contexts.');
  process.exit();
}

function timed(work) {
  const start = performance.now();
  const value = work();
  return { value, seconds: (performance.now() - start) / 1000 };
}

/** Each context gets a fresh heap, whose growth is the memory that building takes at its peak. */
async function measure(contextIn) {
  const core = await loadLab();
  const context = contextIn(core);
  const heapBefore = core.heapEnd();
  const build = () => {
    const lattice = context.batchLattice(MAX_NODE_LIMIT);
    const counts = { nodes: lattice.nodeCount(), edges: lattice.edgeCount() };
    lattice.delete();
    return counts;
  };
  const first = timed(build);
  const bytes = core.heapEnd() - heapBefore;
  return { ...first.value, first: first.seconds, bytes, context, build, times: [] };
}

const ofPhotos = ({ descriptions, photos }) =>
  measure((core) =>
    core.contextOfKeys(
      core.keysFor(descriptions, THRESHOLD),
      photos.map(({ id }) => id),
    ),
  );

const small = await ofPhotos(await sharedPhotos());
const large = await ofPhotos(await tenfoldPhotos());
const mushroom = await measure((core) =>
  core.readCxt(readFileSync(shared('contexts/mushroomep.cxt'), 'utf8')),
);

// In turns, so that a busy moment on the machine falls on all alike.
for (let run = 0; run < RUNS; run++)
  for (const { build, times } of [small, large, mushroom]) times.push(timed(build).seconds);
for (const result of [small, large, mushroom]) result.seconds = result.times.sort((a, b) => a - b)[RUNS >> 1];

const folder = scratch();
const file = writeFile(join(folder.path, 'photos.cxt'), small.context.toCxt());
const python = timed(() =>
  execFileSync('python3', [shared('contexts/count_lattice.py'), file], { encoding: 'utf8' }),
);
folder.remove();
if (!python.value.trimEnd().endsWith(`\t${small.nodes}\t${small.edges}`))
  throw new Error(`count_lattice.py disagrees: ${python.value}`);

const rows = Object.entries({
  '10,000 photos at 0.3': small,
  '100,000 photos and crops at 0.3': large,
  'mushroomep.cxt': mushroom,
}).map(([name, { nodes, edges, first, seconds, bytes }]) => [
  name,
  ...[nodes, edges].map(formatNumber),
  ...[first, seconds, (seconds / nodes) * 1e6].map((value) => value.toFixed(2)),
  (bytes / nodes).toFixed(0),
]);
console.log(
  markdownTable([
    ['Context', 'Nodes', 'Edges', 'First run, s', 'Median, s', 'µs a node', 'Bytes a node'],
    ...rows,
  ]),
);
const perNode = (key) => (large[key] / large.nodes / (small[key] / small.nodes)).toFixed(2);
console.log(`
count_lattice.py finds the same counts for the 10,000 photos in ${python.seconds.toFixed(1)} s.
Speed against it: ${(python.seconds / small.seconds).toFixed(0)} times, ${(python.seconds / small.first).toFixed(0)} times on the first run (target: 35).
Per node at 100,000 against 10,000: ${perNode('seconds')} times the time, ${perNode('bytes')} times the memory (target: at most 2).`);

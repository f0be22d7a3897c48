import { readFileSync, writeFileSync } from 'node:fs';
import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { checkNodeLimit, MAX_NODE_LIMIT } from '../web/features/lab/experiment.ts';
import { runCommand, userPath } from './command-line.ts';
import { loadLab } from './load-wasm.ts';
import { compileWasm } from './toolchain/compile.ts';

const usage = `Usage: npm run lattice -- FILE.cxt [options]

Counts the concepts and cover edges of a context in Burmeister format.

  --dot FILE       also write the lattice for Graphviz
  --incremental    insert one object at a time, as the paper does
  --max-nodes N    stop at a lattice larger than this (default and most: ${MAX_NODE_LIMIT})`;

const options = {
  dot: { type: 'string' },
  incremental: { type: 'boolean' },
  'max-nodes': { type: 'string', default: String(MAX_NODE_LIMIT) },
} as const;

await runCommand(usage, options, async (file, values) => {
  const maxNodes = Number(values['max-nodes']);
  checkNodeLimit(maxNodes);
  const text = legacyHookDecode(readFileSync(userPath(file)), 'utf-8');
  compileWasm('lab');
  const core = await loadLab();
  try {
    const context = core.readCxt(text);
    const lattice = values.incremental
      ? context.incrementalLattice(maxNodes)
      : context.batchLattice(maxNodes);
    if (values.dot !== undefined) writeFileSync(userPath(values.dot), lattice.toDot(context));
    console.log(`${lattice.nodeCount()} concepts, ${lattice.edgeCount()} edges`);
  } catch (error) {
    throw new Error(`${file}: ${(error as Error).message}`);
  }
});

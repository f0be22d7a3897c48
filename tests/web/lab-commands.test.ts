import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { loadLab } from '../../scripts/load-wasm.ts';
import { projectRoot } from '../../scripts/toolchain/run.ts';
import { scene, scratch, writeFile, writeScenes } from '../support/scenes.ts';
import { shared } from '../support/shared.ts';

const folder = scratch();
afterAll(folder.remove);

/** As a user would, from the folder that holds their files. */
const npmRun = (script, ...args) =>
  spawnSync('npm', ['run', '-s', '--prefix', projectRoot, script, '--', ...args], {
    cwd: folder.path,
    encoding: 'utf8',
  });

const EXAMPLE_1 =
  'B\nExample 1\n4\n3\n\nimg1\nimg2\nimg3\nimg4\nblack\nyellow\nrötlich\nxx.\nx..\n.xx\n.x.\n';

describe('npm run lattice', () => {
  test.each(['utf8', 'utf16le'])('reads a file saved on Windows as %s', (encoding) => {
    writeFile(
      join(folder.path, 'my context.cxt'),
      Buffer.from(`\uFEFF${EXAMPLE_1.replaceAll('\n', '\r\n')}`, encoding),
    );
    const builder = encoding === 'utf8' ? [] : ['--incremental'];
    const { status, stdout } = npmRun('lattice', 'my context.cxt', '--dot', `${encoding}.dot`, ...builder);
    expect([status, stdout]).toEqual([0, '6 concepts, 7 edges\n']);
    expect(readFileSync(join(folder.path, `${encoding}.dot`), 'utf8')).toContain('"[rötlich]" + "\\nimg3"');
  });

  test('names the line of a malformed file', () => {
    writeFile(join(folder.path, 'bad.cxt'), EXAMPLE_1.replace('.xx', '.x'));
    const { status, stdout, stderr } = npmRun('lattice', 'bad.cxt');
    expect([status, stdout]).toEqual([1, '']);
    expect(stderr).toMatch(/^bad\.cxt: line 15: expected a row of 3 marks, but found 2\n$/m);
  });

  const expected = shared('contexts/expected.tsv');
  test.skipIf(!existsSync(expected))('both builders match every published count', async () => {
    const core = await loadLab();
    const rows = readFileSync(expected, 'utf8').trim().split('\n').slice(1);
    expect(rows.length).toBeGreaterThan(0);
    for (const [file, , , nodes, edges] of rows.map((row) => row.split('\t'))) {
      const context = core.readCxt(readFileSync(shared('contexts', file), 'utf8'));
      for (const lattice of [context.batchLattice(1e6), context.incrementalLattice(1e6)]) {
        expect([file, lattice.nodeCount(), lattice.edgeCount()]).toEqual([
          file,
          Number(nodes),
          Number(edges),
        ]);
        lattice.delete();
      }
    }
  });
});

describe('npm run evaluate', () => {
  test('prints the table and writes the figures for a folder tree', async () => {
    const pathOf = ({ name }, index) => `photos/day ${index % 3}/${name}`;
    const [first] = await writeScenes(folder.path, 11, { pathOf });
    writeFile(join(folder.path, 'photos/copy.jpg'), readFileSync(first));
    writeFile(join(folder.path, 'photos/web.webp'), await scene().webp().toBuffer());
    writeFile(join(folder.path, 'photos/broken.jpg'), 'not a picture');
    writeFile(join(folder.path, 'photos/notes.txt'), 'no photo at all');

    const { status, stdout, stderr } = npmRun('evaluate', 'photos', '--out', 'out', '--low', '0.1');
    expect(status).toBe(0);
    expect(stderr.match(/^Skipped "[^"]*"/gm)).toEqual(['Skipped "photos/broken.jpg"']);
    expect(stdout).toMatch(/^12 photos in photos$/m);
    expect(stdout).toMatch(/^\| Constant threshold 0\.25 +\| +12 \|/m);
    expect(readdirSync(join(folder.path, 'out')).join(' ')).toBe(
      'context.cxt curves.csv figure-6.svg figure-7.svg figure-8.svg figure-9.svg',
    );
  });

  test('says so when the path is no folder', () => {
    const { status, stderr } = npmRun('evaluate', 'nowhere');
    expect([status, stderr]).toEqual([1, expect.stringMatching(/^nowhere is not a folder\.\n$/m)]);
  });

  test('says so when a folder holds no photos', () => {
    writeFile(join(folder.path, 'letters/a.txt'), 'text');
    const { status, stderr } = npmRun('evaluate', 'letters');
    expect(status).toBe(1);
    expect(stderr).toMatch(/^letters holds no photos that can be read\.\n$/m);
  });
});

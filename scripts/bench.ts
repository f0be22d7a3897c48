import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { buildApp } from './toolchain/bundle.ts';
import { fail, projectRoot } from './toolchain/run.ts';
import { requirePackages } from './toolchain/system-packages.ts';

const folder = join(projectRoot, 'tests/bench');
const all = readdirSync(folder).flatMap((file) => /^(.+)\.bench\.ts$/.exec(file)?.[1] ?? []);
const chosen = process.argv.length > 2 ? process.argv.slice(2) : all;
for (const name of chosen)
  if (!all.includes(name)) fail(`No benchmark "${name}". Benchmarks: ${all.join(', ')}.`);

requirePackages('chromium', 'firefox', 'vips', 'python');
await buildApp();
for (const name of chosen) {
  console.log(`\n# ${name}`);
  const { status } = spawnSync('npx', ['tsx', join(folder, `${name}.bench.ts`)], { stdio: 'inherit' });
  if (status !== 0) process.exitCode = 1;
}

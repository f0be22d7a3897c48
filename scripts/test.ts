import { buildApp } from './toolchain/bundle.ts';
import { compileNative } from './toolchain/compile.ts';
import { startLinting } from './toolchain/lint.ts';
import { fail, run } from './toolchain/run.ts';
import { requirePackages } from './toolchain/system-packages.ts';

const vitest = (project: string) =>
  run('npx', ['vitest', 'run', '-c', 'tests/vitest.config.ts', '--project', project]);
const googleTest = (folder: string) => run(`${folder}/tests/core/core_tests`, ['--gtest_brief=1']);

const stages: Record<string, () => void | Promise<void>> = {
  core: () => googleTest(compileNative('native')),
  sanitized: () => googleTest(compileNative('sanitized')),
  web: () => {
    requirePackages('heif', 'ffmpeg');
    vitest('web');
  },
  browser: () => {
    requirePackages('chromium', 'firefox', 'heif', 'ffmpeg');
    if (process.platform === 'linux') requirePackages('webkit', 'xvfb', 'xauth', 'dbus');
    vitest('browser');
  },
  lint: () => finishLinting?.(),
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(stages);
requirePackages('ccache');
if (chosen.some((name) => !['core', 'sanitized'].includes(name))) await buildApp();
if (chosen.includes('lint')) compileNative('native');
const finishLinting = chosen.includes('lint') ? startLinting() : undefined;
for (const name of chosen) {
  const stage = stages[name] ?? fail(`No stage "${name}". Stages: ${Object.keys(stages).join(', ')}.`);
  const started = Date.now();
  await stage();
  console.log(`Stage ${name} passed in ${Math.round((Date.now() - started) / 1000)} s`);
}

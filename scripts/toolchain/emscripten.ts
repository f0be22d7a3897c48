import { spawnSync } from 'node:child_process';
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { cacheHome } from '../../web/cli/cache.ts';
import { findProgram, projectRoot, run } from './run.ts';

const EMSCRIPTEN_VERSION = '4.0.9';
/** conda-forge pairs this Emscripten with Binaryen 117, which rejects its options. */
const BINARYEN_VERSION = '121';

/** Installs into the cache once. A folder without the mark is an interrupted install. */
function cached(name: string, install: (folder: string) => void): string {
  const folder = join(cacheHome(), name);
  const mark = join(folder, '.installed');
  if (!existsSync(mark)) {
    console.error(`Installing ${name} into ${folder}`);
    rmSync(folder, { recursive: true, force: true });
    install(folder);
    writeFileSync(mark, '');
  }
  return folder;
}

function hasSuitableEmscripten(): boolean {
  const output = (program: string, args: string[]) =>
    spawnSync(program, args, { encoding: 'utf8' }).stdout ?? '';
  const atLeast = (text: string, version: string) =>
    text.localeCompare(version, 'en', { numeric: true }) >= 0;
  if (!atLeast(output('emcc', ['-dumpversion']).trim(), EMSCRIPTEN_VERSION)) return false;
  const optimiser = join(output('em-config', ['BINARYEN_ROOT']).trim(), 'bin/wasm-opt');
  return atLeast(/version (\d+)/.exec(output(optimiser, ['--version']))?.[1] ?? '', BINARYEN_VERSION);
}

function fromCondaForge(conda: string): NodeJS.ProcessEnv {
  const install = (name: string, version: string) =>
    cached(`${name}-${version}`, (folder) =>
      run(conda, [
        'create',
        '-y',
        '-q',
        '-p',
        folder,
        '--override-channels',
        '-c',
        'conda-forge',
        `${name}=${version}`,
      ]),
    );
  return {
    PATH: join(install('emscripten', EMSCRIPTEN_VERSION), 'bin'),
    EM_BINARYEN_ROOT: install('binaryen', BINARYEN_VERSION),
  };
}

function fromEmsdk(): NodeJS.ProcessEnv {
  const sdk = cached(`emsdk-${EMSCRIPTEN_VERSION}`, (folder) => {
    const repository = 'https://github.com/emscripten-core/emsdk';
    run('git', ['clone', '--depth=1', `--branch=${EMSCRIPTEN_VERSION}`, repository, folder]);
    for (const step of ['install', 'activate']) run(join(folder, 'emsdk'), [step, EMSCRIPTEN_VERSION]);
  });
  return { PATH: join(sdk, 'upstream/emscripten'), EM_CONFIG: join(sdk, '.emscripten') };
}

/** The environment in which `emcmake` and `emcc` work, installing them if need be. */
export function emscriptenEnvironment(): NodeJS.ProcessEnv {
  // conda-forge builds Emscripten for Linux on x86-64 alone, and emsdk for Arm too.
  const isArmLinux = process.platform === 'linux' && process.arch !== 'x64';
  const conda = !isArmLinux && findProgram('micromamba', 'mamba', 'conda');
  const tools = hasSuitableEmscripten() ? {} : conda ? fromCondaForge(conda) : fromEmsdk();
  // Generating the bindings' types needs tsc.
  const folders = [join(projectRoot, 'node_modules/.bin'), tools.PATH, process.env.PATH];
  return { ...tools, PATH: folders.filter(Boolean).join(delimiter) };
}

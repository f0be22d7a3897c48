// clang-tidy takes several seconds a file, so one that has passed is not looked at again until it changes.
import { execFile, execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import pLimit from 'p-limit';
import { cacheHome } from '../../web/cli/cache.ts';
import { emscriptenEnvironment } from './emscripten.ts';
import { projectRoot } from './run.ts';
import { requireProgram } from './system-packages.ts';

/** Besides a file and its headers, these decide its verdict. */
const SETTINGS = ['.clang-tidy', 'CMakeLists.txt', 'core/CMakeLists.txt', 'tests/core/CMakeLists.txt'];

const read = (file: string): string => readFileSync(join(projectRoot, file), 'utf8');

/** What `em++` adds to the flags that CMake records. */
function emscriptenFlags(): string[] {
  const env = { ...process.env, ...emscriptenEnvironment() };
  const sysroot = `${execFileSync('em-config', ['CACHE'], { env, encoding: 'utf8' }).trim()}/sysroot`;
  const folders = ['c++/v1', 'compat'].map((folder) => `-isystem${sysroot}/include/${folder}`);
  return ['--target=wasm32-unknown-emscripten', `--sysroot=${sysroot}`, ...folders];
}

/** The file and the project's headers that it includes, however indirectly. */
function withHeaders(source: string): Set<string> {
  const files = new Set([source]);
  for (const file of files) {
    for (const [, name = ''] of read(file).matchAll(/^#include "(.+)"/gm))
      for (const path of [name, join(dirname(file), name)])
        if (existsSync(join(projectRoot, path))) files.add(path);
  }
  return files;
}

/** Resolves to its complaints, if any. It takes only the time that other programs leave. */
export async function clangTidy(sources: string[]): Promise<string> {
  const program = requireProgram('clangTidy');
  const version = execFileSync(program, ['--version'], { encoding: 'utf8' });
  const forWasm = ['--', '-std=c++20', '-I.', '-msimd128', '-fwasm-exceptions', ...emscriptenFlags()];
  const passed = join(cacheHome(), 'clang-tidy');
  mkdirSync(passed, { recursive: true });
  const stop = new AbortController();
  process.on('exit', () => stop.abort());

  const complaints = await pLimit(availableParallelism()).map(sources, async (source) => {
    const args = ['--quiet', source, ...(source.startsWith('wasm/') ? forWasm : ['-p', 'build/native'])];
    const inputs = [version, args, [...SETTINGS, ...withHeaders(source)].map(read)];
    const mark = join(passed, createHash('sha256').update(JSON.stringify(inputs)).digest('hex'));
    if (existsSync(mark)) return '';
    const options = { cwd: projectRoot, maxBuffer: 1 << 26, signal: stop.signal };
    return promisify(execFile)('nice', ['-n', '19', program, ...args], options).then(
      () => writeFileSync(mark, ''),
      (error) => error.stdout || error.message,
    );
  });
  return complaints.join('');
}

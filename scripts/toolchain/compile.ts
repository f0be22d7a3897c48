import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { emscriptenEnvironment } from './emscripten.ts';
import { projectRoot, run } from './run.ts';
import { locate, type PackageName, requirePackages } from './system-packages.ts';

const isConfigured = (folder: string): boolean => existsSync(join(projectRoot, folder, 'build.ninja'));

/** Where there is ccache, a fresh clone reuses what another has compiled. */
const caching = (): NodeJS.ProcessEnv =>
  locate('ccache')
    ? { CMAKE_CXX_COMPILER_LAUNCHER: 'ccache', CCACHE_BASEDIR: projectRoot, CCACHE_NOHASHDIR: '1' }
    : {};

/** Builds the modules of `wasm/` into `build/wasm`: all of them, or those named. */
export function compileWasm(...modules: string[]): void {
  requirePackages('cmake', 'ninja', 'stb');
  const env = { ...emscriptenEnvironment(), ...caching() };
  const folder = 'build/wasm';
  if (!isConfigured(folder))
    run('emcmake', ['cmake', '-GNinja', '-B', folder, '-DCMAKE_BUILD_TYPE=Release'], env);
  run('ninja', ['-C', folder, '--quiet', ...modules], env);
}

export const NATIVE_PACKAGES: PackageName[] = ['cmake', 'ninja', 'compiler', 'stb', 'googletest', 'libjpeg'];

/** Builds the core and its tests for this machine, and returns the build folder. */
export function compileNative(kind: 'native' | 'sanitized'): string {
  requirePackages(...NATIVE_PACKAGES);
  const folder = `build/${kind}`;
  if (!isConfigured(folder))
    run('cmake', ['-GNinja', '-B', folder, `-DHUETRAIL_SANITIZE=${kind === 'sanitized'}`], caching());
  run('ninja', ['-C', folder, '--quiet'], caching());
  return folder;
}

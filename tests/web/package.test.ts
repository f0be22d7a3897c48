import { execFileSync, execSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, lstatSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { projectRoot } from '../../scripts/toolchain/run.ts';
import { dist } from '../support/browser.ts';
import { scratch, writeFile } from '../support/scenes.ts';
import { filesUnder } from '../support/shared.ts';

const temporary = scratch();
const installed = join(temporary.path, 'package');
const manifest = JSON.parse(readFileSync(join(projectRoot, 'package.json'), 'utf8'));
const command = join(installed, manifest.bin.huetrail);

// It packs a copy without scripts, since packing the project would build it again under the other tests.
const copy = join(temporary.path, 'copy');
writeFile(join(copy, 'package.json'), JSON.stringify({ ...manifest, scripts: {} }));
const { packages } = JSON.parse(readFileSync(join(projectRoot, 'package-lock.json'), 'utf8'));
const bundled = Object.keys(packages).filter((path) => packages[path].inBundle);
for (const name of ['dist', 'scripts', '.gitignore', ...bundled])
  cpSync(join(projectRoot, name), join(copy, name), { recursive: true });
execSync('npm pack --silent ./copy && tar xzf huetrail-*.tgz', { cwd: temporary.path });
const server = spawn(command, ['--port', '0']);
const address = new URL(/http\S+/.exec(await once(server.stdout, 'data'))[0]);

afterAll(() => {
  server.kill();
  temporary.remove();
});

test('the packed command serves every file of the build, on loopback', async () => {
  expect(address.hostname).toBe('127.0.0.1');
  expect(readdirSync(join(installed, 'scripts'))).toEqual(['serve.mjs']);
  for (const path of filesUnder(dist)) {
    const response = await fetch(new URL(relative(dist, path), address));
    expect(Buffer.from(await response.arrayBuffer()).equals(readFileSync(path)), path).toBe(true);
    if (path.endsWith('.wasm')) expect(response.headers.get('content-type')).toBe('application/wasm');
  }
  expect((await fetch(new URL('..%2Fpackage.json', address))).status).toBe(404);
});

test.each([
  ['a port that is taken', () => ['--port', address.port], 'is in use'],
  ['a port that is none', () => ['--port', 'eighty'], 'must be a number'],
  ['an unknown option', () => ['--host'], 'Usage: huetrail'],
])('it explains %s', (_, args, words) => {
  const { status, stderr } = spawnSync(command, args(), { encoding: 'utf8', timeout: 20_000 });
  expect([status, stderr]).toEqual([1, expect.stringContaining(words)]);
});

test.each([
  ['git-cloneAb12Cd', 'a folder takes the place of npm’s global link', false],
  ['checkout', 'the link that `npm link` made stays', true],
])('after a build in %s, %s', (name, _, isLink) => {
  const [cwd, prefix] = [join(temporary.path, name), join(temporary.path, `prefix of ${name}`)];
  const link = join(prefix, 'lib/node_modules/huetrail');
  for (const folder of [cwd, dirname(link)]) mkdirSync(folder, { recursive: true });
  symlinkSync(cwd, link);
  const env = { npm_config_global_prefix: prefix, npm_package_name: 'huetrail' };
  execFileSync(process.execPath, [join(projectRoot, 'scripts/undo-global-link.mjs')], { cwd, env });
  expect(lstatSync(link).isSymbolicLink()).toBe(isLink);
});

test('the notices cover the page, workers, the service worker and compiled code, and no build tool', () => {
  const namesIn = (path) => readFileSync(join(dist, path), 'utf8').match(/(?<=^={80}\n)\S+/gm);
  const app = namesIn('licences.txt');
  expect(app).toEqual(
    expect.arrayContaining(['preact', 'idb', 'libheif-js', 'libde265', 'workbox-core', 'stb', 'Emscripten']),
  );
  expect(app).not.toContain('vitest');
  const gallery = namesIn('gallery-kit/assets/licences.txt');
  expect(gallery).toEqual(expect.arrayContaining(['preact', 'photoswipe', 'comlink', 'Emscripten']));
  expect(app).toEqual(expect.arrayContaining(gallery));
  expect(gallery).not.toContain('idb');
});

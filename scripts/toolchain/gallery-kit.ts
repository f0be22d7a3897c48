// Builds the code and styles that published sites get, into a folder of whatever publishes them.
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { build, type Plugin } from 'vite';
import {
  KIT_FOLDER,
  KIT_LIST,
  type KitList,
  ONE_FILE_STYLE_PATH,
  PLAIN_STYLE_PATH,
} from '../../web/site/kit.ts';
import { licenceNotices } from '../licences/notices.ts';
import { OLDEST_BROWSERS } from './browsers.ts';
import { projectRoot } from './run.ts';

export async function buildKit(parent: string): Promise<void> {
  const outDir = join(parent, KIT_FOLDER);
  const licences = licenceNotices('assets/licences.txt');
  await build({
    configFile: false,
    logLevel: 'warn',
    root: join(projectRoot, 'web/gallery'),
    base: './',
    build: { outDir, emptyOutDir: true, target: OLDEST_BROWSERS, assetsInlineLimit: 0 },
    worker: { format: 'es', plugins: () => [licences.gather] },
    plugins: [licences.write],
  });
  const copy = (source: string, path: string) => cpSync(join(projectRoot, source), join(outDir, path));
  copy('web/public/icon.svg', 'icon.svg');
  const gallery = readdirSync(outDir, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(outDir, join(entry.parentPath, entry.name)).replaceAll(sep, '/'));
  copy('web/site/plain.css', PLAIN_STYLE_PATH);
  const styles = ['album.css', 'one-file.css'].map((name) =>
    readFileSync(join(projectRoot, 'web/site', name)),
  );
  writeFileSync(join(outDir, ONE_FILE_STYLE_PATH), styles.join('\n'));
  const list: KitList = { gallery: gallery.sort(), plain: ['icon.svg', PLAIN_STYLE_PATH] };
  writeFileSync(join(outDir, KIT_LIST), JSON.stringify(list));
}

/** It runs before the service worker's list is made, so that publishing works offline. */
export const galleryKit = (dist: string): Plugin => ({
  name: 'gallery-kit',
  writeBundle: () => buildKit(dist),
});

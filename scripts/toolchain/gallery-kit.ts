// Builds the code that every published gallery gets, into a folder of the app that publishes it.
import { copyFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { build, type Plugin } from 'vite';
import { KIT_FOLDER, KIT_LIST } from '../../web/site/gallery-format.ts';
import { licenceNotices } from '../licences/notices.ts';

import { projectRoot } from './run.ts';

async function buildKit(outDir: string): Promise<void> {
  const licences = licenceNotices('assets/licences.txt');
  await build({
    configFile: false,
    logLevel: 'warn',
    root: join(projectRoot, 'web/gallery'),
    base: './',
    build: { outDir, emptyOutDir: true, target: 'es2023', assetsInlineLimit: 0 },
    worker: { format: 'es', plugins: () => [licences.gather] },
    plugins: [licences.write],
  });
  copyFileSync(join(import.meta.dirname, '../../web/public/icon.svg'), join(outDir, 'icon.svg'));
  const paths = readdirSync(outDir, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(outDir, join(entry.parentPath, entry.name)).replaceAll(sep, '/'));
  writeFileSync(join(outDir, KIT_LIST), JSON.stringify(paths.sort()));
}

/** It runs before the service worker's list is made, so that publishing works offline. */
export const galleryKit = (dist: string): Plugin => ({
  name: 'gallery-kit',
  writeBundle: () => buildKit(join(dist, KIT_FOLDER)),
});

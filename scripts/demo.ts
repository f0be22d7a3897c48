// Builds the demo gallery into dist/demo with the command, from the photos in Debian's wallpaper packages.
import { execFileSync } from 'node:child_process';
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { projectRoot, run } from './toolchain/run.ts';

/** Their `copyright` files name the maker and the licence of each photo. */
const PACKAGES = ['lomiri-wallpapers-16.04', 'lomiri-wallpapers-20.04', 'mate-backgrounds'];
/** Here each wallpaper has a `metadata.json` that does. */
const PLASMA = 'plasma-workspace-wallpapers';
const COVER = 'aitzgorri_by_Aitzol_Berasategi.jpg';

const work = mkdtempSync(join(tmpdir(), 'huetrail-demo-'));
process.on('exit', () => rmSync(work, { recursive: true }));
const [share, photos] = [join(work, 'usr/share'), join(work, 'photos')];
const read = (...path: string[]): string => readFileSync(join(...path), 'utf8');

// Unpacked here, since that needs no root, and container images may drop the credits when they install.
execFileSync('apt-get', ['download', '-qq', ...PACKAGES, PLASMA], { cwd: work, stdio: 'inherit' });
for (const file of readdirSync(work)) run('dpkg-deb', ['--extract', join(work, file), work]);
mkdirSync(photos);

for (const folder of ['backgrounds', 'backgrounds/mate/nature'].map((path) => join(share, path)))
  for (const entry of readdirSync(folder, { withFileTypes: true }))
    if (entry.isFile() && entry.name.endsWith('.jpg'))
      copyFileSync(join(folder, entry.name), join(photos, entry.name));

const plasmaCredits = readdirSync(join(share, 'wallpapers')).flatMap((name) => {
  const photo = join(share, 'wallpapers', name, 'contents/images/2560x1600.jpg');
  if (!existsSync(photo)) return [];
  copyFileSync(photo, join(photos, `${name}.jpg`));
  const { Authors, License }: { Authors: { Name: string }[]; License: string } = JSON.parse(
    read(share, 'wallpapers', name, 'metadata.json'),
  ).KPlugin;
  return `${name}.jpg: ${Authors.map(({ Name }) => Name).join(', ')}, ${License}`;
});

const sections = [
  "These photos come from Debian's wallpaper packages, and were reduced in size. The originals are in those packages: https://packages.debian.org/",
  `${PLASMA}\n\n${plasmaCredits.join('\n')}`,
  ...PACKAGES.map((name) => `${name}\n\n${read(share, 'doc', name, 'copyright')}`),
  ...['GPL-2', 'GPL-3', 'LGPL-3'].map((name) => read('/usr/share/common-licenses', name)),
];
writeFileSync(join(work, 'credits.txt'), sections.join(`\n\n${'='.repeat(80)}\n`));

run('npm', [
  ...['run', '-s', 'huetrail', '--', 'publish', photos, '--out', join(projectRoot, 'dist/demo')],
  ...['--title', 'A walk through open photos', '--cover', COVER, '--credits', join(work, 'credits.txt')],
  ...['--size', '2048', '--names', '--subjects'],
]);

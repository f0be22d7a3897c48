// Earlier releases, which benchmarks run beside the checkout, and large libraries that the first has made.
import { existsSync, mkdirSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { run } from '../../scripts/toolchain/run.ts';
import { cacheHome } from '../../web/cli/cache.ts';
import { shared } from '../support/shared.ts';

export const RELEASED = '23adba5';

/** The release with the grid on a canvas, which clicks are compared with. */
export const SECOND_RELEASE = '9a70db5';

const cache = join(cacheHome(), RELEASED);
const checkout = join(cache, 'checkout');

/** A release's built site. The first call builds it into the user's cache, from Git history. */
export function releasedDist(commit = RELEASED) {
  const folder = join(cacheHome(), commit);
  const source = join(folder, 'checkout');
  const dist = join(source, 'dist');
  if (existsSync(join(dist, 'index.html'))) return dist;
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(source, { recursive: true });
  symlinkSync(shared(''), join(folder, 'shared'));
  const archive = join(folder, 'source.tar');
  run('git', ['archive', '--output', archive, commit]);
  run('tar', ['-xf', archive, '-C', source]);
  run('npm', ['--prefix', source, 'run', 'build']);
  return dist;
}

/**
 * A format 1 backup of this many photos, up to 100,000: the shared ones and nine variations of each by crop,
 * flip and tint, with camera-sized thumbnails and made-up dates and folders. It is kept in the cache.
 */
export async function releasedBackup(size) {
  const path = join(cache, `${size}.huetrail`);
  if (existsSync(path)) return path;
  releasedDist();
  const unfinished = join(cache, 'unfinished');
  mkdirSync(unfinished, { recursive: true });
  const { writeBackups } = await import(join(checkout, 'tests/bench/scale/collections.ts'));
  renameSync((await writeBackups(unfinished, [size]))[0], path);
  return path;
}

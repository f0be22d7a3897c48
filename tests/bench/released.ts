// The first release, which benchmarks run beside the checkout, and large libraries that it has made.
import { existsSync, mkdirSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { run } from '../../scripts/toolchain/run.ts';
import { cacheHome } from '../../web/cli/cache.ts';
import { shared } from '../support/shared.ts';

export const RELEASED = '23adba5';

const cache = join(cacheHome(), RELEASED);
const checkout = join(cache, 'checkout');

/** Its built site. The first call builds it into the user's cache, from Git history. */
export function releasedDist() {
  const dist = join(checkout, 'dist');
  if (existsSync(join(dist, 'index.html'))) return dist;
  rmSync(cache, { recursive: true, force: true });
  mkdirSync(checkout, { recursive: true });
  symlinkSync(shared(''), join(cache, 'shared'));
  const archive = join(cache, 'source.tar');
  run('git', ['archive', '--output', archive, RELEASED]);
  run('tar', ['-xf', archive, '-C', checkout]);
  run('npm', ['--prefix', checkout, 'run', 'build']);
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

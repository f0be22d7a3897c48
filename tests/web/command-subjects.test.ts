// `--subjects`, with the real model from the user's cache.
import { existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { SUBJECT_LABELS, VECTOR_BYTES, VECTORS } from '../../web/catalogue/subjects.ts';
import { cacheHome } from '../../web/cli/cache.ts';
import { decodeIndex, INDEX_PATH } from '../../web/site/gallery-format.ts';
import { restoreBackup } from '../../web/store/backup/restore.ts';
import { openInMemory } from '../../web/store/open.ts';
import { commandIn } from '../support/command.ts';
import { scratch, writeScenes } from '../support/scenes.ts';
import { newCatalogue } from '../support/workshop.ts';

const KEPT = ['model', 'vectors'];

const temporary = scratch();
afterAll(temporary.remove);
const at = (...path) => join(temporary.path, ...path);
const huetrail = commandIn(temporary.path);

test.skipIf(!KEPT.every((name) => existsSync(join(cacheHome(), name))))(
  'a backup and a site get subjects, and a run without the option takes them out of the site',
  async () => {
    mkdirSync(at('cache/huetrail'), { recursive: true });
    for (const name of KEPT) symlinkSync(join(cacheHome(), name), at('cache/huetrail', name));
    await writeScenes(at('photos'), 2);

    expect(await huetrail('index', 'photos', '--out', 'all.huetrail', '--subjects')).toMatchObject({
      status: 0,
    });
    const catalogue = await newCatalogue();
    const store = await openInMemory(catalogue);
    await restoreBackup(new Blob([readFileSync(at('all.huetrail'))]), store);
    const ids = catalogue.all().map(({ id }) => id);
    expect((await store.derived.get(VECTORS.name, ids)).map(({ length }) => length)).toEqual([
      VECTOR_BYTES,
      VECTOR_BYTES,
    ]);
    expect((await store.derived.missing(SUBJECT_LABELS.name, 1)).remaining).toBe(0);

    const published = async (...options) => {
      await huetrail('publish', 'photos', '--out', 'site', ...options);
      const { subjects, shortVectors } = await decodeIndex(new Blob([readFileSync(at('site', INDEX_PATH))]));
      return [...subjects.map(Array.isArray), shortVectors.some(Boolean)];
    };
    expect(await published('--subjects')).toEqual([true, true, true]);
    expect(await published()).toEqual([false, false, false]);
  },
);

import { TRAITS } from '../catalogue/likeness.ts';
import { JOBS_PER_WORKER } from '../jobs/pool.ts';
import { derive } from './derive.ts';
import type { ImportedFolder } from './import-folder.ts';
import { build } from './installed.ts';
import { readers } from './readers.ts';

/** After this, the catalogue knows its stacks. */
export async function compare(imported: ImportedFolder, signal: AbortSignal): Promise<void> {
  const ids = imported.catalogue.all().map(({ id }) => id);
  const traits = await derive(imported, ids, {
    doing: 'Comparing photos',
    version: build().checksum,
    atOnce: readers.size * JOBS_PER_WORKER,
    make: (thumbnail) => readers.run((jobs) => jobs.traits(thumbnail), signal),
  });
  TRAITS.absorb?.(imported.catalogue, ids, traits);
}

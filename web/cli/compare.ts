import { SEGMENT_SIZE } from '../catalogue/entries.ts';
import { TRAITS } from '../catalogue/likeness.ts';
import { JOBS_PER_WORKER } from '../jobs/pool.ts';
import { restackNow } from '../store/organise.ts';
import { derive } from './derive.ts';
import type { ImportedFolder } from './import-folder.ts';
import { build } from './installed.ts';
import { readers } from './readers.ts';

/** After this, the catalogue knows its stacks. */
export async function compare(imported: ImportedFolder, signal: AbortSignal): Promise<void> {
  const { catalogue, store } = imported;
  const ids = catalogue.idsAt(catalogue.core.live());
  const traits = await derive(imported, ids, {
    doing: 'Comparing photos',
    version: build().checksum,
    atOnce: readers.size * JOBS_PER_WORKER,
    make: (thumbnail) => readers.run((jobs) => jobs.traits(thumbnail), signal),
  });
  for (let first = 0; first < ids.length; first += SEGMENT_SIZE) {
    await store.write((draft) => {
      for (const [at, id] of ids.slice(first, first + SEGMENT_SIZE).entries())
        draft.putDerived(TRAITS.name, id, traits[first + at] as Uint8Array);
    });
  }
  await restackNow(store);
}

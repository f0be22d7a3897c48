// Gives every photo its traits and its rendition, on one core and only while the user waits for nothing else.
import { effect, untracked } from '@preact/signals';
import { RENDITIONS } from '../catalogue/derived.ts';
import { TRAITS } from '../catalogue/likeness.ts';
import { type Job, runJob, whenIdle } from '../jobs/registry.ts';
import { inWorker } from '../jobs/worker.ts';
import type { Deriving } from '../media/derive.worker.ts';
import { databaseName, isKept } from './connection.ts';
import { library } from './library.ts';

/** About half a second's work, which is the longest that an import then shares a core. */
const BATCH = 200;
/** After a failure, such as a full disk. Pages work meanwhile, without stacks and from thumbnails. */
const RETRY_MS = 60_000;
const KINDS = [TRAITS.name, RENDITIONS.name];

async function nextBatch() {
  await whenIdle();
  for (const kind of KINDS) {
    const batch = await library.missingDerived(kind, BATCH);
    if (batch.ids.length > 0) return { kind, ...batch };
  }
  return undefined;
}

const fill = ({ signal }: Job): Promise<void> =>
  inWorker<Deriving, void>(
    new Worker(new URL('../media/derive.worker.ts', import.meta.url), { type: 'module' }),
    signal,
    async (api) => {
      for (let batch = await nextBatch(); batch; batch = await nextBatch()) {
        const { kind, ids } = batch;
        const records = await api.derive(kind, await library.pictures('thumbnail', ids));
        await library.putDerived(
          kind,
          ids.map((id, at) => ({ id, bytes: records[at] as Uint8Array })),
        );
      }
    },
  );

async function fillIfWanted(): Promise<void> {
  if (!(await nextBatch())) return;
  const begin = () => runJob({ name: 'Preparing photos', kind: 'quiet' }, fill);
  // A browser that refuses storage refuses locks too, and has no other tab to wait for.
  await (isKept ? navigator.locks.request(`${databaseName} derived`, begin) : begin());
}

/** Follows the library for the rest of the visit. */
export function fillDerived(): void {
  let isFilling = false;
  async function catchUp(): Promise<void> {
    isFilling = true;
    for (let seen: number | undefined; seen !== library.revision.peek(); ) {
      seen = library.revision.peek();
      await fillIfWanted().catch(async () => {
        seen = undefined;
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      });
    }
    isFilling = false;
  }
  effect(() => {
    library.revision.value;
    if (library.size.value && !isFilling) untracked(catchUp);
  });
}

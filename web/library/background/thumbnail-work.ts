// What every photo gets from its thumbnail alone. Pages work meanwhile, without stacks and from thumbnails.
import { RENDITIONS } from '../../catalogue/derived.ts';
import { TRAITS } from '../../catalogue/likeness.ts';
import { startWorker } from '../../jobs/worker.ts';
import type { Deriving } from '../../media/derive.worker.ts';
import type { Kind } from './kind.ts';
import { Runner } from './runner.ts';

function quietly(name: string, call: 'traits' | 'renditions', kind: Pick<Kind, 'name' | 'costMs'>): Runner {
  const start: Kind['start'] = async ({ signal }) => {
    const worker = new Worker(new URL('../../media/derive.worker.ts', import.meta.url), { type: 'module' });
    const { api, guard } = startWorker<Deriving>(worker, signal);
    return (thumbnails) => guard(api[call](thumbnails));
  };
  return new Runner({ name, isQuiet: true, kind: { ...kind, needs: 'thumbnail', start } });
}

export const traitsRunner = quietly('Traits', 'traits', { name: TRAITS.name, costMs: 2 });
export const renditionsRunner = quietly('Renditions', 'renditions', { name: RENDITIONS.name, costMs: 2.5 });

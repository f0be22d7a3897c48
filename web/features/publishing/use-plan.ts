import { useEffect, useState } from 'preact/hooks';
import loadPublish from '#wasm/publish';
import type { PhotoId } from '../../catalogue/photo.ts';
import { library } from '../../library/library.ts';
import { type Plan, planSite } from '../../site/plan.ts';
import { type Chosen, choose } from '../../site/site.ts';
import { messageOf } from '../../ui/notice.tsx';
import { workshop } from './browser-workshop.ts';
import type { Wishes } from './choices.ts';

/** Lets several photos be unticked in a row before the work starts again. */
const PAUSE_MS = 200;

export interface Planning {
  /** Always for the present photos and wishes, or else missing. */
  ready?: { chosen: Chosen; plan: Plan };
  /** The last plan, which stays on screen until the next is made. */
  latest?: Plan;
  problem?: string;
}

export function usePlan(ids: PhotoId[], wishes: Wishes): Planning {
  const inputs = [ids, wishes.kind, wishes.side, wishes.withNames, wishes.withDates];
  const [state, setState] = useState<Planning & { inputs: unknown[] }>({ inputs: [] });
  useEffect(() => {
    if (ids.length === 0) return setState({ inputs });
    const stop = new AbortController();
    const work = async (): Promise<Planning> => {
      const [core, filed] = await Promise.all([loadPublish(), library.filed(ids)]);
      const keySettings = library.keySettings.peek();
      if (filed.photos.length === 0 || !keySettings)
        throw new Error('These photos are no longer in the library.');
      const chosen = choose(core, filed, keySettings);
      const plan = await planSite(workshop, chosen, wishes, stop.signal);
      return { ready: { chosen, plan }, latest: plan };
    };
    const pause = setTimeout(async () => {
      const outcome = await work().catch((error) => ({ problem: messageOf(error) }));
      if (!stop.signal.aborted) setState({ ...outcome, inputs });
      stop.abort();
    }, PAUSE_MS);
    return () => {
      clearTimeout(pause);
      stop.abort();
    };
  }, inputs);
  return inputs.every((input, at) => input === state.inputs[at]) ? state : { latest: state.latest };
}

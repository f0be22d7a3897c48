import { useMemo } from 'preact/hooks';
import { messageOf } from '../../base/errors.ts';
import { type Plan, planSite, sampleToPlan } from '../../site/plan.ts';
import { useAnswer } from '../../ui/use-answer.ts';
import { browserWorkshop } from './browser-workshop.ts';
import { gather, type Order } from './gather.ts';

/** Lets several photos be unticked in a row before the work starts again. */
const PAUSE_MS = 200;

export interface Planning {
  /** Whether the rest is for the present photos and settings. The last plan stays on screen until the next is made. */
  isCurrent: boolean;
  plan?: Plan & { withoutSubjects: number; cropped: number; isSampled: boolean };
  problem?: string;
}

async function planned(order: Order, signal: AbortSignal): Promise<Omit<Planning, 'isCurrent'>> {
  await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  if (signal.aborted || order.ids.length === 0) return {};
  const done = new AbortController();
  try {
    const { settings, ids } = order;
    const sample = sampleToPlan(ids, settings);
    const scaled = (some: unknown[]) => Math.round((some.length * ids.length) / sample.length);
    const workshop = await browserWorkshop();
    const chosen = await gather(workshop, { ...order, ids: sample });
    const until = AbortSignal.any([signal, done.signal]);
    const plan = await planSite(workshop, chosen, settings, until, ids.length);
    const withoutSubjects = scaled(chosen.subjects.filter((records) => !records));
    const cropped = scaled(chosen.photos.filter(({ source }) => source.frame));
    return { plan: { ...plan, withoutSubjects, cropped, isSampled: sample !== ids } };
  } catch (error) {
    return { problem: messageOf(error) };
  } finally {
    done.abort();
  }
}

export function usePlan(order: Order): Planning {
  const { kind, side, withNames, withDates, withTowns, withCaptions, withSubjects } = order.settings;
  const question = useMemo(
    () => ({}),
    [order.ids, kind, side, withNames, withDates, withTowns, withCaptions, withSubjects],
  );
  const answer = useAnswer(async (signal) => ({ question, ...(await planned(order, signal)) }), [question]);
  return answer?.question === question
    ? { ...answer, isCurrent: true }
    : { plan: answer?.plan, isCurrent: false };
}

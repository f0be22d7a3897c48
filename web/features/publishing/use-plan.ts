import { useMemo } from 'preact/hooks';
import { messageOf } from '../../base/errors.ts';
import { type Plan, planSite, sampleToPlan } from '../../site/plan.ts';
import { bytesOfVideos, refusalOf } from '../../site/videos.ts';
import { useAnswer } from '../../ui/use-answer.ts';
import { browserWorkshop } from './browser-workshop.ts';
import { gather, type Order, screened } from './gather.ts';

/** Lets several photos be unticked in a row before the work starts again. */
const PAUSE_MS = 200;

export interface Planning {
  /** Whether the rest is for the present photos and settings. The last plan stays on screen until the next is made. */
  isCurrent: boolean;
  plan?: Plan & {
    withoutSubjects: number;
    cropped: number;
    videos: { count: number; converted: number; refusals: string[] };
    isSampled: boolean;
  };
  problem?: string;
}

async function planned(order: Order, signal: AbortSignal): Promise<Omit<Planning, 'isCurrent'>> {
  await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  if (signal.aborted || order.ids.length === 0) return {};
  const done = new AbortController();
  try {
    const { settings } = order;
    const until = AbortSignal.any([signal, done.signal]);
    const workshop = await browserWorkshop();
    const screening = await screened(workshop, order, until);
    const { ids, plans, refused } = screening;
    const sample = sampleToPlan(ids, settings);
    const scaled = (some: unknown[]) => Math.round((some.length * ids.length) / sample.length);
    const chosen = await gather(workshop, { ...order, ids: sample }, screening);
    const plan = await planSite(workshop, chosen, settings, until, ids.length, bytesOfVideos(screening));
    const converted = [...plans.values()].filter(({ encoding }) => encoding).length;
    const videos = { count: plans.size, converted, refusals: refused.map(refusalOf) };
    const withoutSubjects = scaled(chosen.subjects.filter((records) => !records));
    const cropped = scaled(chosen.photos.filter(({ source }) => source.frame));
    return { plan: { ...plan, withoutSubjects, cropped, videos, isSampled: sample !== ids } };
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

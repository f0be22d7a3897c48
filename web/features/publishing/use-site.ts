import { signal } from '@preact/signals';
import { useMemo, useRef, useState } from 'preact/hooks';
import type { PhotoId } from '../../catalogue/photo.ts';
import { service } from '../../library/connection.ts';
import { library, type SavedSite } from '../../library/library.ts';
import { UNTITLED } from '../../site/site.ts';
import { leftOutIn } from '../../store/holds.ts';
import {
  newSite,
  refusedIn,
  type SiteChange,
  type SiteStart,
  type Standing,
  standingOf,
  withChange,
} from '../../store/sites.ts';
import { reportFailure } from '../../ui/notice.tsx';
import { notifyUndoable } from '../../ui/undo.ts';
import type { Offer } from './offers.ts';
import { setting } from './saved-site.ts';
import type { Choice } from './use-offers.ts';

export interface OpenSite extends Standing {
  offer: Offer;
  site: SavedSite;
  isSaved: boolean;
  /** The photos that the dialog shows. */
  ids: PhotoId[];
  /** How many more the set has, which can't go out just now. */
  awayCount: number;
  /** Unticked in other sites. */
  refused: Set<PhotoId>;
  /** Shows the changes at once, and stores them. */
  change(...changes: SiteChange[]): void;
  /** Notes all that the dialog shows as the user's decision. */
  settle(): void;
  /** Shows the offer's wider set. */
  widen?(): void;
  forget(): void;
}

const unstored = signal<{ start: SiteStart; change: SiteChange }[]>([]);
let storing = Promise.resolve();

/** Resolves once every change so far is stored, or has failed. */
export const whenStored = (): Promise<void> => storing;

/** One write at a time, of all that has gathered: a large site takes longer to store than a key to press. */
function store(start: SiteStart, changes: SiteChange[]): void {
  unstored.value = [...unstored.peek(), ...changes.map((change) => ({ start, change }))];
  storing = storing.then(async () => {
    const due = unstored.peek().filter((it) => it.start.id === start.id);
    if (due.length === 0) return;
    await service
      .changeSite(
        start,
        due.map(({ change }) => change),
      )
      .catch(reportFailure);
    unstored.value = unstored.peek().filter((it) => !due.includes(it));
  });
}

async function forget(id: string): Promise<void> {
  await storing;
  const site = await service.deleteSite(id);
  if (site)
    notifyUndoable(`Forgot the site “${site.title.trim() || UNTITLED}”.`, () => service.saveSite(site));
}

/** A list that has not changed stays the same object, so that its plan and its tiles stand. */
function useSteady(ids: PhotoId[]): PhotoId[] {
  const last = useRef(ids);
  if (ids.length !== last.current.length || ids.some((id, at) => id !== last.current[at])) last.current = ids;
  return last.current;
}

/** The site in the dialog, as any tab last left it. It is stored from its first change on. */
export function useSite({ offers, holds, away }: Choice, key: string | undefined): OpenSite {
  const offer = offers.find((each) => each.key === key) ?? (offers[0] as Offer);
  const [widened, setWidened] = useState<string[]>([]);
  const isWide = widened.includes(offer.key);
  const set = (isWide && offer.wider?.ids) || offer.ids;
  const ids = useSteady(useMemo(() => set.filter((id) => !away.has(id)), [set, away]));
  const start = { id: offer.siteId, offer: offer.origin, shown: ids };
  const sites = library.sites.value;
  const state = useMemo(() => {
    const stored = sites.find(({ id }) => id === start.id);
    const refused = refusedIn(sites.filter((it) => it !== stored));
    const changes = unstored.value.flatMap((it) => (it.start.id === start.id ? it.change : []));
    const site = changes.reduce(withChange, stored ?? newSite(start, refused));
    return { site, refused, isSaved: Boolean(stored) || changes.length > 0, ...standingOf(site, ids, holds) };
  }, [start.id, ids, holds, sites, unstored.value]);
  const change = (...changes: SiteChange[]) => store(start, [...changes, setting({ changed: Date.now() })]);

  return {
    ...state,
    going: useSteady(state.going),
    offer,
    ids,
    awayCount: set.length - ids.length,
    change,
    settle: () =>
      change(
        {
          kind: 'untick',
          ids: [...state.unreviewed, ...state.held.filter((id) => holds.get(id)?.some(leftOutIn))],
        },
        { kind: 'drop', ids: offer.dropped ?? [] },
      ),
    widen: offer.wider && !isWide ? () => setWidened([...widened, offer.key]) : undefined,
    forget: () => void forget(start.id).catch(reportFailure),
  };
}

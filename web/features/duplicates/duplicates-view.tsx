import { CopyCheck, ListChecks } from 'lucide-preact';
import type { JSX } from 'preact';
import { useMemo, useRef, useState } from 'preact/hooks';
import { counted, formatBytes, formatNumber } from '../../base/wording.ts';
import { TRAITS } from '../../catalogue/likeness.ts';
import { withFilter } from '../../catalogue/moves.ts';
import type { PhotoId } from '../../catalogue/photo.ts';
import { emptyQuery } from '../../catalogue/query.ts';
import { busy } from '../../jobs/registry.ts';
import { removedCount, service } from '../../library/connection.ts';
import { library } from '../../library/library.ts';
import { useAnswer } from '../../ui/use-answer.ts';
import { useKept, useKeptScroll } from '../../walk/kept.ts';
import { useWalk } from '../../walk/walk.ts';
import { BatchOffers } from './batch-offers.tsx';
import { folderBatches, junkBatches, unconfirmedBatches } from './batches.ts';
import { stackAgain } from './choices.ts';
import { Group, KIND_NAMES } from './group.tsx';
import { listedJunk, removedPhotos, spareFolders } from './joining.ts';
import { ListDialog } from './list-dialog.tsx';
import { bytesOf, isListed, junkFiles, type Plan, planner } from './plan.ts';
import { wholeFolders } from './whole-folders.ts';
import { WorthALook } from './worth-a-look.tsx';
import './duplicates.css';

const GROUPS_AT_A_TIME = 20;

const keyOf = ({ files }: Plan): PhotoId => files.map(({ photo }) => photo.id).sort()[0] as PhotoId;

/** The largest saving first. A group that the user has touched keeps its place, so that none jumps away. */
function inOrder(plans: Plan[], pinned: Map<PhotoId, number>): Plan[] {
  const savingOf = ({ files, saving }: Plan): number => pinned.get(files[0].photo.id) ?? saving;
  return plans
    .map((plan) => ({ plan, saving: savingOf(plan), key: keyOf(plan) }))
    .sort((a, b) => b.saving - a.saving || (a.key < b.key ? -1 : 1))
    .map(({ plan }) => plan);
}

export function DuplicatesView(): JSX.Element | null {
  const { query, page } = useWalk();
  const choices = library.stackChoices.value;
  const [spare, junkIds] = [spareFolders.value, listedJunk.value];
  const pinned = useRef(new Map<PhotoId, number>()).current;
  const [{ kind, limit }, keep] = useKept<{ kind?: Plan['kind']; limit: number }>('duplicates', {
    limit: GROUPS_AT_A_TIME,
  });
  const [isListOpen, setListOpen] = useState(false);

  const found = useAnswer(async () => {
    const [groups, folders, { remaining }, apart] = await Promise.all([
      library.browsing.duplicates(query.value),
      service.foldersOnDisk(),
      service.missingDerived(TRAITS.name, 1),
      library.browsing.tiles(choices.apart),
    ]);
    return { groups, folders, remaining, apart: apart.map(({ id }) => id) };
  }, [page.value, choices.apart, choices.keepers]);
  const plans = useMemo(
    () => inOrder(found?.groups.map(planner(choices, found.folders.videos, spare)) ?? [], pinned),
    [found, choices, spare],
  );
  const chosen = useMemo(() => plans.filter((plan) => !kind || plan.kind === kind), [plans, kind]);
  const sizeOf = (folder: string) => library.browsing.count(withFilter(emptyQuery, `folder:${folder}`));
  const whole = useAnswer(async () => found && wholeFolders(found.groups, spare, sizeOf), [found, spare]);
  const removed = useAnswer(removedPhotos, [removedCount.value, busy.value]);
  const junk = useMemo(
    () => (found && removed && !kind ? junkFiles(removed, found.folders.videos) : []),
    [found, removed, kind],
  );
  const batches = useMemo(
    () => [
      ...unconfirmedBatches(chosen),
      ...junkBatches(junk),
      ...(found && whole && !kind ? folderBatches(whole, plans, choices, found.folders.videos) : []),
    ],
    [chosen, junk, junkIds, whole],
  );
  const scrolling = useKeptScroll<HTMLDivElement>('groups', Boolean(found && whole && removed));
  if (!found) return null;

  const listed = [
    ...chosen.flatMap(({ files }) => files.filter(isListed)),
    ...junk.filter(({ photo }) => junkIds.has(photo.id)),
  ];
  const pin = ({ files, saving }: Plan) => {
    for (const { photo } of files) if (!pinned.has(photo.id)) pinned.set(photo.id, saving);
  };
  const kindButton = (each: Plan['kind'] | undefined, name: string) => (
    <button
      key={name}
      type="button"
      class="pill"
      aria-pressed={kind === each}
      onClick={() => keep({ kind: each })}
    >
      {name}{' '}
      <span class="quiet">{formatNumber(plans.filter((plan) => !each || plan.kind === each).length)}</span>
    </button>
  );
  const footnotes = (
    <>
      {found.remaining > 0 && <p class="quiet">Still comparing {counted(found.remaining)}.</p>}
      {found.apart.length > 0 && (
        <button type="button" class="button" onClick={() => stackAgain(found.apart)}>
          Stack again the {counted(found.apart.length)} taken out
        </button>
      )}
    </>
  );

  if (plans.length + junk.length === 0 && !isListOpen) {
    return (
      <div class="empty">
        <CopyCheck aria-hidden />
        <h2>{found.remaining > 0 ? 'No duplicates so far' : 'No duplicates'}</h2>
        <p>
          Exact copies, resized or recompressed copies, and bursts among these photos would be listed here.
        </p>
        {footnotes}
        <WorthALook />
      </div>
    );
  }
  return (
    <section class="duplicates" aria-label="Duplicates">
      <div class="duplicates-bar">
        <h2 class="visually-hidden">Duplicates</h2>
        <div class="row">
          {kindButton(undefined, 'All')}
          {Object.entries(KIND_NAMES).map(([each, name]) => kindButton(each as Plan['kind'], name))}
        </div>
        <div class="row">
          <p class="quiet">
            {counted(listed.length, 'file')} listed · {formatBytes(bytesOf(listed))}
          </p>
          <button
            type="button"
            class="button primary"
            disabled={listed.length === 0}
            onClick={() => setListOpen(true)}
          >
            <ListChecks />
            Files to delete
          </button>
        </div>
      </div>
      <div class="duplicates-groups" {...scrolling}>
        <BatchOffers batches={batches} />
        <WorthALook />
        {chosen.slice(0, limit).map((plan) => (
          <div key={keyOf(plan)} onClickCapture={() => pin(plan)}>
            <Group plan={plan} />
          </div>
        ))}
        <div class="row">
          {chosen.length > limit && (
            <button type="button" class="button" onClick={() => keep({ limit: limit + GROUPS_AT_A_TIME })}>
              Show more groups
            </button>
          )}
          {footnotes}
        </div>
      </div>
      {isListOpen && <ListDialog query={query.value} kind={kind} onClose={() => setListOpen(false)} />}
    </section>
  );
}

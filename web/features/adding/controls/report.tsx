import { signal, useSignal } from '@preact/signals';
import { X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { counted, formatNumber } from '../../../base/wording.ts';
import { withFilter } from '../../../catalogue/moves.ts';
import { addedLabel, emptyQuery } from '../../../catalogue/query.ts';
import { leftOut, service } from '../../../library/connection.ts';
import { offerUndo } from '../../../library/removal.ts';
import type { Finding, Report, Skipped } from '../../../store/import/tally.ts';
import { isAmong } from '../../../store/locations.ts';
import { topModal } from '../../../ui/dialog.tsx';
import { notify, reportFailure } from '../../../ui/notice.tsx';
import { useWalk, type Walk } from '../../../walk/walk.ts';
import { joinFolders, type Outcome, outcome, startImport } from '../importer.ts';
import { givesHandle, reconnectForVisit, reconnectRoot } from '../reconnect.ts';
import { changesOf, restOf, shortfallOf } from '../wording.ts';
import { Offer } from './offer.tsx';

const SKIPPED_STEP = 100;
const FOR_THIS_VISIT = 'Its originals open during this visit only.';

/** While the Folders section is open, the report stands there, since a dialog makes the page inert. */
export const isShownInFolders = signal(false);

export function dismissReport(): void {
  outcome.value = undefined;
}

function SkippedFiles({ all }: { all: Skipped[] }): JSX.Element {
  const hidden = new Set(leftOut.value);
  const skipped = all.filter(({ path }) => !isAmong(path, hidden));
  const shown = useSignal(SKIPPED_STEP);
  const showMore = () => {
    shown.value += SKIPPED_STEP * 10;
  };
  return (
    <section class="skipped" aria-label="Skipped">
      <details open>
        <summary>
          Skipped {counted(all.length, 'file')}
          {skipped.length < all.length &&
            `, ${formatNumber(all.length - skipped.length)} in left-out folders`}
        </summary>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the list scrolls, also by keyboard */}
        <ul tabIndex={0}>
          {skipped.slice(0, shown.value).map(({ path, cause }, index) => (
            <li key={index}>
              <bdi>{path}</bdi> <span class="quiet">{cause}</span>
            </li>
          ))}
        </ul>
        {skipped.length > shown.value && (
          <button type="button" class="button" onClick={showMore}>
            Show more
          </button>
        )}
      </details>
    </section>
  );
}

async function rootNamed(name: string) {
  return (await service.roots()).find((root) => root.name === name) ?? { name, nameOnDisk: name };
}

const reconnectFolder = async ({ folder }: Finding): Promise<void> => reconnectRoot(await rootNamed(folder));

const mayKeepAccess = (finding: Finding): boolean =>
  finding.kind === 'followed' &&
  !finding.hasHandle &&
  finding.source.wanted === undefined &&
  !finding.folder.includes('/') &&
  givesHandle(finding.source.node.name);

async function removeMissing(finding: Finding & { kind: 'missing' }): Promise<void> {
  await service.removeMissing(finding.ids);
  offerUndo(finding.ids);
  const last = outcome.peek();
  const findings = last?.report.findings.filter((other) => other !== finding) ?? [];
  outcome.value = last && { ...last, report: { ...last.report, findings } };
}

function FindingLine({ finding, isAlone }: { finding: Finding; isAlone: boolean }): JSX.Element | null {
  const folder = <bdi>“{finding.folder}”</bdi>;
  const reconnect = () => reconnectFolder(finding);
  switch (finding.kind) {
    case 'missing':
      return (
        <Offer action="Remove them" run={() => removeMissing(finding)}>
          {folder}: {counted(finding.ids.length)}{' '}
          {finding.ids.length === 1
            ? 'is missing from it and was kept.'
            : 'are missing from it and were kept.'}
        </Offer>
      );
    case 'unreachable':
      return (
        <Offer action="Reconnect" run={reconnect}>
          {folder} can’t be read. It may be unplugged, moved or empty. Nothing was removed.
        </Offer>
      );
    case 'mistaken':
      return (
        <Offer action="Choose again" run={reconnect}>
          The chosen <bdi>“{finding.picked}”</bdi> does not hold the photos of {folder}. Nothing was changed.
        </Offer>
      );
    case 'partly seen':
      return (
        <Offer
          isQuiet
          action="Check every name"
          run={async () => reconnectForVisit(await rootNamed(finding.folder))}
        >
          A rescan can’t see files or folders with names such as “Who?” or “Washington D.C.”
          {finding.unseen > 0 &&
            ` ${counted(finding.unseen, 'known file')} with such names stayed unchecked.`}
        </Offer>
      );
    case 'resembles':
      return (
        <Offer
          action={finding.isNamesake ? 'Join them' : 'It was renamed'}
          run={() => joinFolders(finding.folder, finding.other)}
        >
          {folder} was added as a new folder, but holds pictures of <bdi>“{finding.other}”</bdi>. Are they one
          folder?
        </Offer>
      );
    case 'joined':
      return <p>The two folders are one now: {folder}.</p>;
    case 'followed':
      return isAlone && mayKeepAccess(finding) ? (
        <Offer isQuiet action="Keep access" run={reconnect}>
          {FOR_THIS_VISIT}
        </Offer>
      ) : null;
  }
}

/** The button that leads to the new photos, if there are any. */
function showing(walk: Walk, { report, added }: Outcome) {
  if (!added || report.added === 0) return undefined;
  const query = withFilter({ ...emptyQuery, order: 'added' }, addedLabel(added));
  const run = () => {
    topModal.peek()?.close();
    walk.go(query, { view: 'find' });
  };
  return { name: report.added === 1 ? 'Show it' : 'Show them', run };
}

function Facts(ended: Outcome): JSX.Element {
  const { report, sources } = ended;
  const show = showing(useWalk(), ended);
  const { findings, removed, skipped } = report;
  const [shortfall, rest] = [shortfallOf(report), restOf(report)];
  const missingFirst = findings.toSorted(
    (a, b) => Number(b.kind === 'missing') - Number(a.kind === 'missing'),
  );
  const isInVain =
    findings.length > 0 && findings.every(({ kind }) => kind === 'unreachable' || kind === 'mistaken');
  return (
    <div class="import-facts">
      {shortfall && (
        <p class={report.isCancelled ? undefined : 'error'} role="alert">
          {shortfall}
        </p>
      )}
      {!(isInVain && sources.length === 1) && findings[0]?.kind !== 'joined' && (
        <p class="import-offer">
          <span>
            {changesOf(report)} <span class="quiet">{rest}</span>
          </span>
          {show && (
            <button type="button" class="button" onClick={show.run}>
              {show.name}
            </button>
          )}
        </p>
      )}
      {removed > 0 && (
        <Offer action="Add them again" run={() => startImport({ sources, revives: true })}>
          Left out: {counted(removed, 'file')} of photos that you removed.
        </Offer>
      )}
      {missingFirst.map((finding, index) => (
        <FindingLine key={index} finding={finding} isAlone={findings.length === 1 && !shortfall} />
      ))}
      {skipped.length > 0 && <SkippedFiles all={skipped} />}
    </div>
  );
}

/** Nothing was lost or passed over that the user would want to look into. */
const isUneventful = (report: Report): boolean =>
  !shortfallOf(report) &&
  report.skipped.length + report.removed + report.gone + report.withdrawn === 0 &&
  Object.keys(report.keptOut).every((reason) => reason === 'previews') &&
  report.findings.every((finding) => finding.kind === 'followed');

function announce(walk: Walk, ended: Outcome): void {
  const { report } = ended;
  const show = showing(walk, ended);
  const [finding, ...more] = report.findings;
  const action =
    finding && more.length === 0 && mayKeepAccess(finding)
      ? { name: 'Keep access', run: () => reconnectFolder(finding).catch(reportFailure) }
      : undefined;
  notify({
    text: [changesOf(report), restOf(report), action && FOR_THIS_VISIT].filter(Boolean).join(' '),
    action: show ?? action,
    otherAction: show && action,
  });
}

/**
 * How the last import ended, until it is dismissed. On the page an uneventful one is only a notice, which
 * takes no room from the photos. The live region is there before it has anything to say.
 */
export function ImportReport({ isInFolders = false }: { isInFolders?: boolean }): JSX.Element {
  const walk = useWalk();
  const ended = outcome.value;
  const isNotice = !isInFolders && ended !== undefined && isUneventful(ended.report);
  useLayoutEffect(() => {
    if (isNotice && !isShownInFolders.peek()) announce(walk, ended);
  }, [ended]);
  const last = isInFolders === isShownInFolders.value && !isNotice ? ended : undefined;
  return (
    <div class="import-report" aria-live="polite">
      {last && (
        <section class="import-bar" aria-label="Import">
          <Facts {...last} />
          <button type="button" class="button plain" aria-label="Dismiss the report" onClick={dismissReport}>
            <X />
          </button>
        </section>
      )}
    </div>
  );
}

import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { formatBytes } from '../../base/wording.ts';
import { isKept, revision } from '../../library/connection.ts';
import { Setting } from '../../ui/setting.tsx';
import { useAnswer } from '../../ui/use-answer.ts';

/** Safari alone has this flag, and it alone gives an installed app storage of its own. */
const isSafariTab = (): boolean => 'standalone' in navigator && navigator.standalone === false;

const refusal = (): string =>
  isSafariTab()
    ? 'It declined to keep it. An installed Huetrail is kept longer but starts empty: back up here first, and restore there.'
    : 'It declined to keep it. Installing or bookmarking Huetrail may change that.';

async function measure(): Promise<{ usage: number; isPersisted: boolean } | undefined> {
  if (!isKept || !navigator.storage) return undefined;
  const [{ usage = 0 }, isPersisted] = await Promise.all([
    navigator.storage.estimate(),
    navigator.storage.persisted(),
  ]);
  return { usage, isPersisted };
}

export function Storage(): JSX.Element {
  const [requests, setRequests] = useState(0);
  const storage = useAnswer(measure, [revision.value, requests]);
  if (!isKept)
    return <Setting title="Storage" about="This browser keeps nothing after this visit. A backup does." />;
  if (!storage) return <Setting title="Storage" about="The library is kept in this browser." />;
  const used = `${formatBytes(storage.usage)} used in this browser, the app included.`;
  if (storage.isPersisted)
    return <Setting title="Storage" about={`${used} The browser has agreed to keep it.`} />;
  const risk = isSafariTab() ? 'after seven days without a visit' : 'when the disk runs low';
  const ask = () => navigator.storage.persist().then(() => setRequests(requests + 1));
  return (
    <Setting
      title="Storage"
      about={`${used} The browser may delete it ${risk}. ${requests > 0 ? refusal() : ''}`}
    >
      <button type="button" class="button" onClick={ask}>
        Ask to keep it
      </button>
    </Setting>
  );
}

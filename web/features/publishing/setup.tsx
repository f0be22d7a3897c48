import { Globe, Send } from 'lucide-preact';
import type { JSX } from 'preact';
import { PUBLIC_WARNING } from '../../site/hosting.ts';
import { ONE_FILE_LIMIT_BYTES } from '../../site/one-file.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { reportFailure } from '../../ui/notice.tsx';
import { useWalk } from '../../walk/walk.ts';
import { Forecast } from './forecast.tsx';
import type { Order } from './gather.ts';
import { isWriting, outcome, publish } from './job.ts';
import { PhotoChoice } from './photo-choice.tsx';
import { setting, settingsOf } from './saved-site.ts';
import { SettingsForm } from './settings.tsx';
import type { Choice } from './use-offers.ts';
import { usePlan } from './use-plan.ts';
import { useSharing } from './use-sharing.ts';
import { useSite } from './use-site.ts';
import { canWriteFolders } from './write-folder.ts';

interface SetupProps {
  choice: Choice;
  offerKey?: string;
  isSharing: boolean;
  onOffer(key: string): void;
  onClose(): void;
}

/** What goes out, and how. */
export function Setup({ choice, offerKey, isSharing, onOffer, onClose }: SetupProps): JSX.Element {
  const opened = useSite(choice, offerKey);
  const { offer, site, going, change } = opened;
  const { settings, noteChange } = useSharing(settingsOf(site), offer, isSharing);
  const order: Order = {
    siteId: site.id,
    ids: going,
    videos: going.filter((id) => choice.holds.get(id)?.includes('video')),
    settings,
    isArranged: Boolean(offer.album) && !settings.byTime,
    cover: [settings.cover, offer.album?.cover].find((id) => id && going.includes(id)),
    query: useWalk().query.peek(),
  };
  const planning = usePlan(order);
  const isOneFile = settings.kind === 'file';
  const plan = planning.isCurrent ? planning.plan : undefined;
  const isReady = plan && !isWriting.value && !(isOneFile && plan.bytes > ONE_FILE_LIMIT_BYTES);
  const ended = outcome.value;

  const start = (parent?: FileSystemDirectoryHandle) => {
    if (!plan) return;
    opened.settle();
    publish(order, plan.side, parent);
  };
  const actions = (
    <>
      <div class="publish-note">
        {isWriting.value && (
          <p>You can close this and carry on. Keep the tab open until the site is ready.</p>
        )}
        {ended && (
          <p class={ended.problem && 'error'} role="alert">
            {ended.problem ?? 'Cancelled. No site was made.'}
          </p>
        )}
        <p>
          {isOneFile ? <Send /> : <Globe />}
          {isOneFile ? 'Whoever gets the file can keep its photos and pass them on.' : PUBLIC_WARNING}
        </p>
      </div>
      {canWriteFolders() && !isOneFile && (
        <button
          type="button"
          class="button"
          disabled={!isReady}
          onClick={() => showDirectoryPicker({ mode: 'readwrite' }).then(start, reportFailure)}
        >
          Save to a folder
        </button>
      )}
      <button type="button" class="button primary" disabled={!isReady} onClick={() => start()}>
        {isOneFile ? 'Save as one file' : 'Download site'}
      </button>
    </>
  );
  return (
    <Dialog title={isSharing ? 'Share' : 'Publish'} wide actions={actions} onClose={onClose}>
      <div class="publish" inert={isWriting.value}>
        <PhotoChoice {...{ choice, opened, onOffer }} cover={order.cover} />
        <div class="publish-side">
          <SettingsForm
            settings={settings}
            isAlbum={Boolean(offer.album)}
            onChange={(changed) => {
              noteChange(changed);
              change(setting(changed));
            }}
          />
          {going.length > 0 && <Forecast planning={planning} settings={settings} />}
        </div>
      </div>
    </Dialog>
  );
}

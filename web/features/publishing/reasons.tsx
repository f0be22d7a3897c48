import { Crop, EyeOff, FolderX, type LucideIcon, Sparkles, Unplug, Video } from 'lucide-preact';
import type { JSX } from 'preact';
import { counted } from '../../base/wording.ts';
import type { PhotoId } from '../../catalogue/photo.ts';
import { type Hold, type Holds, leftOutIn } from '../../store/holds.ts';
import type { OpenSite } from './use-site.ts';

interface Reason {
  Icon: LucideIcon;
  count: number;
  text: string;
  action?: { name: string; ids: PhotoId[] };
}

const MAX_NAMED_FOLDERS = 2;

function foldersOf(holds: Hold[]): string {
  const folders = [...new Set(holds.flatMap((hold) => leftOutIn(hold) ?? []))];
  const named = folders.slice(0, MAX_NAMED_FOLDERS).map((folder) => `“${folder}”`);
  const others = folders.length - named.length;
  return new Intl.ListFormat('en-GB').format(
    others > 0 ? [...named, counted(others, 'other folder')] : named,
  );
}

function reasonsOf(
  { site, ids, held, unreviewed, refused, awayCount, isSaved }: OpenSite,
  holds: Holds,
): Reason[] {
  const holdsOf = (id: PhotoId) => holds.get(id) ?? [];
  const copies = held.filter((id) => holdsOf(id).some(leftOutIn));
  const heldFor = (hold: Hold) => held.filter((id) => holdsOf(id).includes(hold));
  const videos = held.filter((id) => holdsOf(id).every((hold) => hold === 'video'));
  const fresh = unreviewed.filter((id) => !refused.has(id));
  const unticked = new Set(isSaved ? unreviewed : site.unticked);
  const elsewhere = ids.filter((id) => unticked.has(id) && refused.has(id) && !holds.has(id));
  const stay = (count: number) => `${counted(count)} ${count === 1 ? 'stays' : 'stay'} out`;
  const reason = (Icon: LucideIcon, photos: PhotoId[], why: string, name: string): Reason => ({
    Icon,
    count: photos.length,
    text: `${stay(photos.length)}: ${why}`,
    action: { name, ids: photos },
  });
  return [
    reason(
      FolderX,
      copies,
      `also in ${foldersOf(copies.flatMap(holdsOf))}, which you left out.`,
      'Include anyway',
    ),
    reason(
      Crop,
      heldFor('crop'),
      'cropped in a way that Huetrail can’t repeat. Export from your editor instead.',
      'Include uncropped',
    ),
    reason(
      Crop,
      heldFor('unread'),
      'a sidecar may say that it is cropped or hidden. Rescan the folder under Library to read it.',
      'Include anyway',
    ),
    {
      Icon: Video,
      count: videos.length,
      text: `${counted(videos.length, 'video')} ${videos.length === 1 ? 'stays' : 'stay'} out unless ticked. A video’s sound goes out with it.`,
      action: { name: 'Include videos', ids: videos },
    },
    {
      Icon: Unplug,
      count: awayCount,
      text: `${stay(awayCount)}: a HEIC’s preview can be older than its picture, and the original is not at hand. Reconnect the folder under Library, or add it again.`,
    },
    { Icon: EyeOff, count: elsewhere.length, text: `${stay(elsewhere.length)}: unticked in another site.` },
    {
      Icon: Sparkles,
      count: fresh.length,
      text: `${counted(fresh.length, 'new photo')} since this site was made. Only those that you tick go out.`,
      action: { name: 'Tick the new', ids: fresh },
    },
  ].filter(({ count }) => count > 0);
}

interface ReasonsProps {
  opened: OpenSite;
  holds: Holds;
  onTick(ids: PhotoId[], isTicked: boolean): void;
}

/** Why photos stay out that the user has not unticked here. */
export function Reasons({ opened, holds, onTick }: ReasonsProps): JSX.Element {
  return (
    <>
      {reasonsOf(opened, holds).map(({ Icon, text, action }) => (
        <div key={text} class="publish-reason row">
          <Icon />
          <p>{text}</p>
          {action && (
            <button type="button" class="button" onClick={() => onTick(action.ids, true)}>
              {action.name}
            </button>
          )}
        </div>
      ))}
    </>
  );
}

// What an import says while it runs and when it ends.
import { counted } from '../../base/wording.ts';
import type { Progress } from '../../jobs/registry.ts';
import { keptOutOf } from '../../store/import/kept-out-wording.ts';
import type { Report } from '../../store/import/tally.ts';
import { photosAndVideos, unreadVideos } from '../../store/import/video-wording.ts';

function timeLeft(seconds: number): string {
  if (seconds < 5) return 'a few seconds left';
  if (seconds < 55) return `about ${Math.ceil(seconds / 5) * 5} seconds left`;
  if (seconds < 90 * 60) return `about ${counted(Math.round(seconds / 60), 'minute')} left`;
  return `about ${counted(seconds / 3600, 'hour')} left`;
}

export function progressOf({ listed, done, total, secondsLeft }: Report): Progress {
  if (listed) return { detail: `Looking through ${counted(listed, 'file')}` };
  if (total === 0) return { detail: 'Looking for photos' };
  return { done, total, detail: secondsLeft === undefined ? undefined : timeLeft(secondsLeft) };
}

const sentences = (...parts: (string | false)[]): string => parts.filter(Boolean).join(' ');

/** Why the import is not whole, if it is not. */
export function shortfallOf({ failure, isCancelled, incomplete }: Report): string | undefined {
  if (failure) return `The import is incomplete. ${failure}`;
  if (isCancelled) return 'The import was cancelled and is incomplete. Add the same again to go on.';
  return incomplete > 0
    ? `The import is incomplete: ${counted(incomplete, 'item')} could not be opened. Photos from there were kept.`
    : undefined;
}

export const changesOf = ({ added, addedVideos, merged, updated, gone }: Report): string =>
  sentences(
    `Added ${photosAndVideos(added, addedVideos)}.`,
    merged > 0 && `Merged ${counted(merged, 'file')} into photos as copies, RAW files or clips.`,
    updated > 0 && `Updated ${counted(updated)}.`,
    gone > 0 && `Removed ${counted(gone)} whose files are gone or edited; Recently removed keeps them.`,
  );

export function restOf(report: Report): string {
  const { known, withdrawn, frameless, videos, others } = report;
  return sentences(
    known > 0 && `${counted(known)} already in the library.`,
    keptOutOf(report),
    withdrawn > 0 && `Took ${counted(withdrawn)} out of the library, as binned, hidden or locked.`,
    frameless > 0 &&
      `This browser can’t decode ${counted(frameless, 'video')}, so the picture is missing. Another may fill it in.`,
    videos > 0 && unreadVideos(videos),
    others > 0 && `Not photos: ${counted(others, 'other file')}.`,
  );
}

import type { Photo, PhotoId } from '../../catalogue/photo.ts';
import type { KeptOut } from '../../media/kept-out.ts';
import type { Fate } from '../follow/arrivals.ts';
import type { Source } from './tree.ts';

/** The pace is judged from this much of the recent past, once there is a second of it. */
const PACE_WINDOW_MS = 20_000;
const MIN_PACE_MS = 1000;

export interface Skipped {
  path: string;
  cause: string;
}

/** How an import stands. */
export interface Report {
  /** Files come across while folders are still being listed; undefined afterwards. */
  listed?: number;
  done: number;
  total: number;
  secondsLeft?: number;
  /** New photos, and removed ones that came back. */
  added: number;
  /** The videos among them, and those of these that gave no frame. */
  addedVideos: number;
  frameless: number;
  /** Further files of a photo: copies and RAW files. */
  merged: number;
  /** Photos whose file has moved, or whose metadata or sidecar has changed. */
  updated: number;
  /** Files that the library had as they are. */
  known: number;
  /** Files of photos that the user has removed. */
  removed: number;
  /** The pictures and videos that stay out, by the reason. */
  keptOut: Partial<Record<KeptOut, number>>;
  /** The folders that stay out were too many to count all that is in them. */
  isKeptOutPartial?: boolean;
  /** Photos that left the library on turning out to be such. */
  withdrawn: number;
  /** Photos that left the library because their files are gone. */
  gone: number;
  /** Those of a kind that is not read. */
  videos: number;
  others: number;
  skipped: Skipped[];
  /** Folders, archives and files that the disk did not give. Each is among the skipped. */
  incomplete: number;
  findings: Finding[];
  /** Why the import stopped early, unless the user stopped it. */
  failure?: string;
  isCancelled?: boolean;
}

/** What an import has to say about one folder, which is named as in the library where it is there. */
export type Finding = { folder: string } & (
  | { kind: 'followed'; hasHandle: boolean; source: Source }
  /** It was added as a new folder, and may be this known one. */
  | { kind: 'resembles'; other: string; isNamesake: boolean }
  | { kind: 'joined' }
  /** Listed by its handle, which hides some names. So many known files have such names. */
  | { kind: 'partly seen'; unseen: number }
  | { kind: 'missing'; ids: PhotoId[] }
  /** A wanted root holds nothing or can't be read. */
  | { kind: 'unreachable' }
  /** What was picked is not the wanted root. */
  | { kind: 'mistaken'; picked: string }
);

const blankReport = (): Report => ({
  done: 0,
  total: 0,
  added: 0,
  addedVideos: 0,
  frameless: 0,
  merged: 0,
  updated: 0,
  known: 0,
  removed: 0,
  keptOut: {},
  withdrawn: 0,
  gone: 0,
  videos: 0,
  others: 0,
  skipped: [],
  incomplete: 0,
  findings: [],
});

/** Counts as files go by, and shows the counts only when asked, so that the page renders seldom. */
export class Tally {
  readonly counts = blankReport();
  #pace: { time: number; done: number }[] = [];

  constructor(private readonly onShow: (report: Report) => void = () => {}) {}

  file({ video }: Photo, fate: Fate): void {
    this.counts[fate]++;
    if (fate !== 'added' || !video) return;
    this.counts.addedVideos++;
    if (video.posterAt === undefined) this.counts.frameless++;
  }

  passOver(kind: 'video' | 'other'): void {
    this.counts[`${kind}s`]++;
  }

  keepOut(reason: KeptOut): void {
    const { keptOut } = this.counts;
    this.counts.keptOut = { ...keptOut, [reason]: (keptOut[reason] ?? 0) + 1 };
  }

  skip(path: string, cause: string): void {
    this.counts.skipped.push({ path, cause });
  }

  show(): void {
    const { skipped, findings } = this.counts;
    this.onShow({
      ...this.counts,
      skipped: [...skipped],
      findings: [...findings],
      secondsLeft: this.#secondsLeft(),
    });
  }

  #secondsLeft(): number | undefined {
    const { listed, done, total } = this.counts;
    const time = performance.now();
    if (listed !== undefined || done === total) {
      this.#pace = [];
      return undefined;
    }
    this.#pace.push({ time, done });
    while (time - (this.#pace[1]?.time ?? time) > PACE_WINDOW_MS) this.#pace.shift();
    const [since = { time, done }] = this.#pace;
    if (time - since.time < MIN_PACE_MS || done === since.done) return undefined;
    return ((total - done) * (time - since.time)) / (done - since.done) / 1000;
  }
}

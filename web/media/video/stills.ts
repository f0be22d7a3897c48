// Fetches the frames that the core asks to see, by the cheapest way to each.
import createVideo, { type MainModule } from '#wasm/video';
import { joinBytes } from '../../base/bytes.ts';
import { type Bytes, imaging, onFirstNeed, type Pixels } from '../imaging.ts';
import { platform } from '../platform.ts';
import type { Decoder, Footage, RawFrame } from './footage.ts';

/** A decoder that gives nothing for this long is taken to hang. The pool waits longer. */
const PATIENCE_MS = 12_000;
/** The pool takes a worker to hang that finishes nothing in 30 seconds, so by now what was seen must do. */
const LOOKING_MS = 15_000;

const loadCore = onFirstNeed('video reader', () => createVideo({ wasmBinary: platform.wasmOf('video') }));

/** Upright, in sRGB. */
export interface Still extends Pixels {
  at: number;
  merit: number;
  glimpse: Bytes;
}

type Looks = ReturnType<MainModule['posterLooks']>;

function inTime<Value>(work: Promise<Value>): Promise<Value> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error('The decoder hangs.')), PATIENCE_MS);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

const rising = (times: number[]): number[] => [...new Set(times)].sort((a, b) => a - b);

/** A frame that can't be had is passed over, whatever the cause. */
export class Stills {
  readonly #deadline = performance.now() + LOOKING_MS;

  private constructor(
    private readonly core: MainModule,
    private readonly footage: Footage,
    private readonly decoder: Decoder,
    private readonly side: number,
  ) {}

  /** Nothing where the codec can't be decoded here. No side of a still is over `side`. */
  static async of(footage: Footage, side: number): Promise<Stills | undefined> {
    const [core, decoder] = await Promise.all([loadCore(), footage.decoder().catch(() => undefined)]);
    return decoder && new Stills(core, footage, decoder, side);
  }

  async at(times: number[]): Promise<Still[]> {
    const { core } = this;
    const { turn } = this.footage;
    const size = imaging.fitWithin(this.footage.size, this.side);
    const lying = imaging.turned(size, turn);
    const stills: Still[] = [];
    let frames: AsyncIterator<RawFrame | undefined, undefined> | undefined;
    for (const [place, at] of times.entries()) {
      if (performance.now() > this.#deadline) break;
      try {
        frames ??= this.decoder.frames(times.slice(place), lying)[Symbol.asyncIterator]();
        const { value: frame } = await inTime(frames.next());
        const bytes = frame && core.pixelsOfFrame(frame.bytes, frame.layout, turn, size);
        if (!bytes?.length) continue;
        const { merit, bytes: glimpse } = core.glimpseOf(bytes, size);
        stills.push({ at: Math.max(0, Math.round(at * 1e6) / 1e6), bytes, size, merit, glimpse });
      } catch {
        // A decoder that has failed takes no more.
        frames = undefined;
      }
    }
    frames?.return?.().catch(() => {});
    return stills;
  }

  /** The key frames that will do, the heaviest first, and the times that have none near them. */
  async #ways({ times, slack }: Looks): Promise<{ keys: number[]; others: number[] }> {
    const weights = new Map<number, number>();
    const others: number[] = [];
    const { seconds } = this.footage.video;
    const keyAt = (time: number) => this.footage.keyAt(time).catch(() => undefined);
    for (const time of times) {
      const key = await keyAt(Math.min(time + slack, 0.99 * seconds));
      const isNear = key !== undefined && key.at >= Math.max(0, time - slack);
      const isReached = key !== undefined && !isNear && time - key.at <= this.decoder.reach;
      if (isReached) others.push(time);
      // One from before a trim shows what was cut away.
      if (key && key.at >= 0) weights.set(key.at, key.weight);
    }
    // A film without an index can't be searched far within the allowance.
    const first = times.length > 0 && weights.size + others.length === 0 && (await keyAt(0));
    if (first && first.at >= 0) weights.set(first.at, first.weight);
    return { keys: [...weights].sort(([, a], [, b]) => b - a).map(([at]) => at), others: rising(others) };
  }

  /** A dark or blurred frame packs small, so the first that is looked at is mostly the last. */
  async poster(): Promise<Still | undefined> {
    const { keys, others } = await this.#ways(this.core.posterLooks(this.footage.video.seconds));
    const seen: Still[] = [];
    for (const times of [...keys.map((key) => [key]), others]) {
      seen.push(...(await this.at(times)));
      if (this.core.hasSeenEnough(Float64Array.from(seen, ({ merit }) => merit))) break;
    }
    return seen.sort((a, b) => b.merit - a.merit)[0];
  }

  /** In the order of time. */
  async scenesBeside(poster: Still): Promise<Still[]> {
    const { keys, others } = await this.#ways(this.core.sceneLooks(this.footage.video.seconds));
    const all = [poster, ...(await this.at(rising([...keys, ...others])))];
    return Array.from(
      this.core.scenesAmong(joinBytes(all.map(({ glimpse }) => glimpse))),
      (at) => all[at] as Still,
    );
  }
}

// One run of the job: from starting the workers until every photo has its subjects, or it is aborted.
import { effect } from '@preact/signals';
import { untilAborted } from '../../base/errors.ts';
import type { PhotoId } from '../../catalogue/photo.ts';
import type { Job } from '../../jobs/registry.ts';
import { library } from '../../library/library.ts';
import type { Manifest } from '../../media/model/manifest.ts';
import { Backlog, type Result, type Task } from './backlog.ts';
import {
  bytesToDownload,
  downloadReporter,
  type ModelWorker,
  modelFiles,
  startModelWorker,
} from './model.ts';
import { Pace, workerCount } from './pace.ts';

/** When the model throws on this many photos in a row, the fault is not theirs. */
const MAX_THROWS = 3;
const FAILED = new Uint8Array();

/** A worker that loads each part of the model when it first needs it. */
class Reader {
  #worker?: ModelWorker;
  #hasPictures = false;

  constructor(
    private readonly manifest: Manifest,
    private readonly signal: AbortSignal,
  ) {}

  async open(): Promise<ModelWorker> {
    if (this.#worker) return this.#worker;
    const worker = startModelWorker(this.signal);
    await worker.guard(worker.api.openSubjects(modelFiles.base, this.manifest));
    this.#worker = worker;
    return worker;
  }

  async openPictures(onRead?: (bytes: number) => void): Promise<ModelWorker> {
    const worker = await this.open();
    if (!this.#hasPictures)
      await worker.guard(worker.api.openPictures(modelFiles.base, this.manifest, onRead));
    this.#hasPictures = true;
    return worker;
  }

  close(): void {
    this.#worker?.stop();
    this.#worker = undefined;
    this.#hasPictures = false;
  }
}

class Run {
  readonly #backlog: Backlog;
  readonly #pace: Pace;
  /** Photos on which the model threw. They count as failed once it has worked on another. */
  readonly #suspects: PhotoId[] = [];
  readonly #helpers: Promise<void>[] = [];
  readonly #helpersFailed = new AbortController();
  readonly #backlogEnded = new AbortController();
  #hasStarted = false;

  constructor(
    private readonly manifest: Manifest,
    private readonly job: Job,
    private readonly workers: number,
    urgent: () => PhotoId[],
  ) {
    this.#backlog = new Backlog(library, urgent);
    this.#pace = new Pace(AbortSignal.any([job.signal, this.#backlogEnded.signal]));
  }

  async complete(): Promise<void> {
    const stopFollowing = effect(() => this.#backlog.outdate(library.redrawn.value));
    try {
      await untilAborted(this.#work(0), this.#helpersFailed.signal);
      this.#backlogEnded.abort();
      await Promise.all(this.#helpers);
      this.#helpersFailed.signal.throwIfAborted();
      await this.#backlog.finish(this.#failures());
    } finally {
      await this.#backlog.write().finally(stopFollowing);
    }
  }

  async #work(number: number): Promise<void> {
    const reader = new Reader(this.manifest, this.job.signal);
    for (;;) {
      await this.#pace.turnOf(number);
      this.job.signal.throwIfAborted();
      const task = await this.#backlog.next();
      if (!task) return reader.close();
      this.#report();
      await this.#backlog.finish(await this.#resultsOf(task, reader));
    }
  }

  async #resultsOf(task: Task, reader: Reader): Promise<Result[]> {
    if ('vectors' in task) {
      const { api, guard } = await reader.open();
      const labels = await guard(api.labels(task.vectors));
      return task.ids.map((id, at) => ({ id, labels: labels[at] ?? FAILED }));
    }
    const { id } = task;
    if (!this.#hasStarted) await this.#startUp(reader);
    const { api, guard } = await reader.openPictures();
    const [thumbnail] = await library.pictures('thumbnail', [id]);
    try {
      const vector = thumbnail ? await guard(api.pictureVector(thumbnail)) : FAILED;
      const [labels = FAILED] = await guard(api.labels([vector]));
      this.#pace.notePhoto();
      return [{ id, vector, labels }, ...this.#failures()];
    } catch (error) {
      this.job.signal.throwIfAborted();
      reader.close();
      if (this.#suspects.push(id) >= MAX_THROWS) throw error;
      return [];
    }
  }

  /** The first worker downloads the model, and the others then find it in the cache. */
  async #startUp(first: Reader): Promise<void> {
    this.#hasStarted = true;
    const { pictures } = this.manifest;
    const isCached = async () => (await bytesToDownload(pictures)) === 0;
    await first.openPictures((await isCached()) ? undefined : downloadReporter(pictures, this.job.report));
    this.#report();
    const count = (await isCached()) ? Math.min(this.workers, Math.ceil(this.#backlog.remaining / 2)) : 1;
    for (let number = 1; number < count; number++)
      this.#helpers.push(this.#work(number).catch((error) => this.#helpersFailed.abort(error)));
  }

  #failures(): Result[] {
    return this.#suspects.splice(0).map((id) => ({ id, vector: FAILED, labels: FAILED }));
  }

  #report(): void {
    const total = library.size.peek() ?? 0;
    const { remaining } = this.#backlog;
    this.job.report({ done: Math.max(0, total - remaining), total, detail: this.#pace.timeLeft(remaining) });
  }
}

/** What was finished is stored even if the run is aborted. */
export const readSubjects = (
  manifest: Manifest,
  job: Job,
  crashes: number,
  urgent: () => PhotoId[],
): Promise<void> => new Run(manifest, job, workerCount(crashes), urgent).complete();

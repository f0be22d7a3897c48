import { isRefusal, Refusal } from '../media/refusal.ts';

/** Jobs that a worker holds at once, so that it decodes one file while the next ones are read. */
export const JOBS_PER_WORKER = 3;
/** A worker that finishes nothing for this long is taken to hang. A second try gets more time. */
export const PATIENCE_MS = { first: 30_000, alone: 90_000 };
/** Idle workers give their memory back after this long. */
const IDLE_MS = 15_000;

export interface PoolWorker<Api> {
  api: Api;
  stop(): void;
}

export interface Answer<Value> {
  value: Value;
  /** The job left the worker with a large heap, which only a new worker gives back. */
  bloated: boolean;
}

interface Job<Api> {
  work(api: Api): Promise<Answer<unknown>>;
  resolve(value: unknown): void;
  reject(error: unknown): void;
  signal?: AbortSignal;
  /** Its worker failed once. It runs by itself now, so that a second failure is its own. */
  alone?: boolean;
}

interface Member<Api> {
  worker: PoolWorker<Api>;
  jobs: Set<Job<Api>>;
  retiring?: boolean;
  timer?: ReturnType<typeof setTimeout>;
}

/** Workers that start on demand and are replaced when they crash, hang or run out of memory. */
export class Pool<Api> {
  readonly #members = new Set<Member<Api>>();
  #waiting: Job<Api>[] = [];

  /** `start` is given the function to call if the worker's script fails to load. */
  constructor(
    readonly size: number,
    private readonly start: (onUnavailable: (error: Error) => void) => PoolWorker<Api>,
  ) {}

  run<Value>(work: (api: Api) => Promise<Answer<Value>>, signal?: AbortSignal): Promise<Value> {
    let abort = () => {};
    return new Promise<Value>((resolve, reject) => {
      signal?.throwIfAborted();
      abort = () => {
        reject(signal?.reason);
        this.#stopCancelled();
      };
      signal?.addEventListener('abort', abort);
      this.#waiting.push({ work, resolve, reject, signal });
      this.#dispatch();
    }).finally(() => signal?.removeEventListener('abort', abort));
  }

  /** Ends the workers that have nothing to do, as a program must before it can exit. */
  rest(): void {
    for (const member of this.#members) if (member.jobs.size === 0) this.#remove(member);
  }

  /** Starts every worker ahead of its first job. */
  warm(): void {
    while (this.#members.size < this.size) this.#addMember();
  }

  /** A decoder can't be interrupted, so a worker that has only cancelled jobs is ended. */
  #stopCancelled(): void {
    for (const member of this.#members)
      if (member.jobs.size > 0 && [...member.jobs].every(({ signal }) => signal?.aborted))
        this.#remove(member);
    this.#dispatch();
  }

  #dispatch(): void {
    this.#waiting = this.#waiting.filter(({ signal }) => !signal?.aborted);
    for (let job = this.#waiting[0]; job; job = this.#waiting[0]) {
      const member = this.#memberFor(job);
      if (!member) return;
      this.#waiting.shift();
      void this.#carryOut(job, member);
    }
  }

  #memberFor(job: Job<Api>): Member<Api> | undefined {
    const [freest] = [...this.#members]
      .filter(({ retiring, jobs }) => !retiring && ![...jobs].some(({ alone }) => alone))
      .sort((a, b) => a.jobs.size - b.jobs.size);
    if (freest?.jobs.size === 0) return freest;
    if (this.#members.size < this.size) return this.#addMember();
    return freest && !job.alone && freest.jobs.size < JOBS_PER_WORKER ? freest : undefined;
  }

  #addMember(): Member<Api> {
    const member: Member<Api> = {
      jobs: new Set(),
      worker: this.start((error) => {
        for (const job of this.#remove(member)) job.reject(error);
        this.#dispatch();
      }),
    };
    this.#members.add(member);
    this.#watch(member);
    return member;
  }

  async #carryOut(job: Job<Api>, member: Member<Api>): Promise<void> {
    member.jobs.add(job);
    if (member.jobs.size === 1) this.#watch(member);
    try {
      const { value, bloated } = await job.work(member.worker.api);
      member.retiring ||= bloated;
      job.resolve(value);
    } catch (error) {
      if (!isRefusal(error))
        return this.#replace(member, 'The decoder crashed or ran out of memory on this file.', error);
      job.reject(error);
    }
    if (!member.jobs.delete(job)) return;
    if (member.retiring && member.jobs.size === 0) this.#remove(member);
    else this.#watch(member);
    this.#stopCancelled();
  }

  #watch(member: Member<Api>): void {
    clearTimeout(member.timer);
    const [job] = member.jobs;
    const hang = () => this.#replace(member, 'The decoder took too long over this file.');
    member.timer = job
      ? setTimeout(hang, job.alone ? PATIENCE_MS.alone : PATIENCE_MS.first)
      : setTimeout(() => this.#remove(member), IDLE_MS);
  }

  #replace(member: Member<Api>, message: string, cause?: unknown): void {
    for (const job of this.#remove(member)) {
      if (job.alone) job.reject(new Refusal(message, { cause }));
      else this.#waiting.unshift({ ...job, alone: true });
    }
    this.#dispatch();
  }

  /** Returns the jobs that the worker leaves undone. */
  #remove(member: Member<Api>): Job<Api>[] {
    const undone = [...member.jobs];
    member.jobs.clear();
    clearTimeout(member.timer);
    member.worker.stop();
    this.#members.delete(member);
    return undone;
  }
}

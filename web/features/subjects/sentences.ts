// Vectors for what the user searches with. The text half is downloaded for the first sentence.
import { signal } from '@preact/signals';
import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import { isAbort, untilAborted } from '../../base/errors.ts';
import { unitVectorOf } from '../../catalogue/subjects.ts';
import { runJob } from '../../jobs/registry.ts';
import { reportFailure } from '../../ui/notice.tsx';
import {
  downloadReporter,
  findModel,
  type ModelWorker,
  modelFiles,
  startModelWorker,
  textFiles,
} from './model.ts';
import { choice, mustAskToDownload } from './state.ts';

/** The worker and its memory go after this long without a sentence. */
const IDLE_MS = 120_000;
const REMEMBERED_SENTENCES = 200;

/** The size of the download that a sentence waits for the user to allow. */
export const sentenceDownload = signal<number | undefined>(undefined);

const known = new LRUCache<string, Float32Array>({ max: REMEMBERED_SENTENCES });
const inTurn = pLimit(1);
let mayDownload = !mustAskToDownload();
let worker: ModelWorker | undefined;
let idling: ReturnType<typeof setTimeout> | undefined;
/** A page asks again each time that it is redrawn, and the user has already heard about this one. */
let lastUnread: string | undefined;

export function allowSentenceDownload(): void {
  mayDownload = true;
  lastUnread = undefined;
  sentenceDownload.value = undefined;
}

function rest(): void {
  worker?.stop();
  worker = undefined;
}

async function open(): Promise<ModelWorker | undefined> {
  const manifest = await findModel();
  if (!manifest) return undefined;
  const files = textFiles(manifest);
  const bytes = await modelFiles.bytesToDownload(files);
  if (bytes > 0 && !mayDownload) {
    sentenceDownload.value = bytes;
    return undefined;
  }
  const started = startModelWorker();
  const load = (onRead?: (bytes: number) => void) =>
    started.guard(started.api.openText(modelFiles.base, manifest, onRead));
  const download = () =>
    runJob({ name: 'Sentence search', kind: 'background', cancellable: true }, ({ signal, report }) =>
      untilAborted(load(downloadReporter(files, report)), signal),
    );
  await (bytes > 0 ? download() : load()).catch((error) => {
    started.stop();
    if (isAbort(error)) mayDownload = false;
    throw error;
  });
  return started;
}

/** Undefined where the model is not to be had, or not wanted. */
export const sentenceVector = (text: string): Promise<Float32Array | undefined> =>
  inTurn(async () => {
    if (choice.peek() === 'off') return undefined;
    if (known.has(text) || text === lastUnread) return known.get(text);
    clearTimeout(idling);
    try {
      worker ??= await open();
      known.set(text, await worker?.guard(worker.api.textVector(text)));
    } catch (error) {
      rest();
      reportFailure(error);
    }
    idling = setTimeout(rest, IDLE_MS);
    lastUnread = known.has(text) ? undefined : text;
    return known.get(text);
  });

addEventListener('online', () => (lastUnread = undefined));

/** For an example, which is not worth a download: without the model it is read by its look. */
export async function pictureVector(thumbnail: Uint8Array<ArrayBuffer>): Promise<Float32Array | undefined> {
  const manifest = choice.peek() === 'off' ? undefined : await findModel().catch(() => undefined);
  if (!manifest || (await modelFiles.bytesToDownload(manifest.pictures)) > 0) return undefined;
  const { api, guard, stop } = startModelWorker();
  try {
    await guard(api.openPictures(modelFiles.base, manifest));
    const [record] = await guard(api.pictureVectors([thumbnail]));
    return record?.length ? unitVectorOf(record) : undefined;
  } catch (error) {
    reportFailure(error);
    return undefined;
  } finally {
    stop();
  }
}

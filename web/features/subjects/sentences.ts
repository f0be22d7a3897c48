// Vectors for what the user searches with. The text half is downloaded for the first sentence.
import { signal } from '@preact/signals';
import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import { isAbort, untilAborted } from '../../base/errors.ts';
import type { Sentence } from '../../catalogue/query.ts';
import { captionFor, subjectsCalled } from '../../catalogue/search/subject-words.ts';
import { unitVectorOf } from '../../catalogue/subjects.ts';
import { runJob } from '../../jobs/registry.ts';
import type { ModelFile } from '../../media/model/manifest.ts';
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
/** A page asks again each time that it is redrawn, and the user has already heard about these. */
let unread = new WeakSet<Sentence>();

export function allowSentenceDownload(): void {
  mayDownload = true;
  unread = new WeakSet();
  sentenceDownload.value = undefined;
}

function rest(): void {
  worker?.stop();
  worker = undefined;
}

/** As a job with its progress, where some `bytes` of the files have to be downloaded. */
function loading(
  name: string,
  files: ModelFile[],
  bytes: number,
  load: (onRead?: (bytes: number) => void) => Promise<void>,
): Promise<void> {
  if (bytes === 0) return load();
  return runJob({ name, kind: 'background', cancellable: true }, ({ signal, report }) =>
    untilAborted(load(downloadReporter(files, report)), signal),
  );
}

/** A subject's labels answer without the model, so that is no reason to ask for a download. */
async function open(isOptional: boolean): Promise<ModelWorker | undefined> {
  const manifest = await findModel();
  if (!manifest) return undefined;
  const files = textFiles(manifest);
  const bytes = await modelFiles.bytesToDownload(files);
  if (bytes > 0 && !mayDownload) {
    if (!isOptional) sentenceDownload.value = bytes;
    return undefined;
  }
  const started = startModelWorker();
  await loading('Sentence search', files, bytes, (onRead) =>
    started.guard(started.api.openText(modelFiles.base, manifest, onRead)),
  ).catch((error) => {
    started.stop();
    if (isAbort(error)) mayDownload = false;
    throw error;
  });
  return started;
}

/** Undefined where the model is not to be had, or not wanted. */
export const sentenceVector = (sentence: Sentence): Promise<Float32Array | undefined> =>
  inTurn(async () => {
    const { text } = sentence;
    if (choice.peek() === 'off') return undefined;
    if (known.has(text) || unread.has(sentence)) return known.get(text);
    clearTimeout(idling);
    try {
      worker ??= await open(subjectsCalled(text).length > 0);
      known.set(text, await worker?.guard(worker.api.textVector(captionFor(text))));
    } catch (error) {
      rest();
      reportFailure(error);
    }
    idling = setTimeout(rest, IDLE_MS);
    if (!known.has(text)) unread.add(sentence);
    return known.get(text);
  });

addEventListener('online', () => (unread = new WeakSet()));

/** For an example, which is not worth asking for a download: without the model it is read by its look. */
export async function pictureVector(thumbnail: Uint8Array<ArrayBuffer>): Promise<Float32Array | undefined> {
  const manifest = choice.peek() === 'off' ? undefined : await findModel().catch(() => undefined);
  const bytes = manifest ? await modelFiles.bytesToDownload(manifest.pictures) : 0;
  if (!manifest || (bytes > 0 && mustAskToDownload())) return undefined;
  const { api, guard, stop } = startModelWorker();
  try {
    await loading('Search by example', manifest.pictures, bytes, (onRead) =>
      guard(api.openPictures(modelFiles.base, manifest, onRead)),
    );
    const [record] = await guard(api.pictureVectors([thumbnail]));
    return record?.length ? unitVectorOf(record) : undefined;
  } catch (error) {
    reportFailure(error);
    return undefined;
  } finally {
    stop();
  }
}

// Holds one part of the model: whichever is first asked for.
import { expose } from 'comlink';
import { TREE_VERSION } from '../../catalogue/subject-tree.ts';
import {
  type Labeller,
  openLabeller,
  openPictureEncoder,
  openTextEncoder,
  type PictureEncoder,
  type TextEncoder,
  vectorRecordOf,
} from '../../media/model/encoders.ts';
import type { Manifest, ReadModelFile } from '../../media/model/manifest.ts';
import { startRuntime } from '../../media/model/runtime.ts';
import { modelFilesAt } from './site-model.ts';

type Bytes = Uint8Array<ArrayBuffer>;
type OnRead = (bytes: number) => void;

const runtime = startRuntime();
let encodePicture: PictureEncoder;
let encodeText: TextEncoder;
let label: Labeller;

function readerOf(base: string, onRead?: OnRead): ReadModelFile {
  const files = modelFilesAt(base);
  return async (file) => {
    const bytes = await files.read(file);
    onRead?.(file.size);
    return bytes;
  };
}

/** Each `open` call comes before the calls that it serves. */
const calls = {
  async openPictures(base: string, manifest: Manifest, onRead?: OnRead): Promise<void> {
    encodePicture = await openPictureEncoder(await runtime, manifest, readerOf(base, onRead));
  },
  async openText(base: string, manifest: Manifest, onRead?: OnRead): Promise<void> {
    encodeText = await openTextEncoder(await runtime, manifest, readerOf(base, onRead));
  },
  async openSubjects(base: string, manifest: Manifest): Promise<void> {
    if (manifest.subjects.version !== TREE_VERSION)
      throw new Error(
        'The model’s list of subjects is for another version of Huetrail. Go online and update the app.',
      );
    label = await openLabeller(await runtime, manifest, readerOf(base));
  },
  pictureVectors: (thumbnails: Bytes[]): Bytes[] => thumbnails.map(encodePicture),
  vectorRecords: (blocks: Bytes[]): Bytes[] => blocks.map((block) => vectorRecordOf(encodePicture, block)),
  textVector: (text: string): Float32Array => encodeText(text),
  labels: (vectors: Bytes[]): Bytes[] => vectors.map(label),
};

export type ModelCalls = typeof calls;

expose(calls);

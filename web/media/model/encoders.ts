import type { MainModule, PictureHalf, TextHalf } from '#wasm/model';
import { joinBytes } from '../../base/bytes.ts';
import { recordsIn } from '../../catalogue/blocks.ts';
import { subjectEntries } from '../../catalogue/subject-tree.ts';
import { labelRecordOf, vectorsIn } from '../../catalogue/subjects.ts';
import { type Manifest, type ModelFile, type ReadModelFile, sizeOf } from './manifest.ts';

/** The model reads a few dozen words at most, so the rest of a pasted page is not even split. */
const MAX_TEXT_LENGTH = 1000;

/** Gives a record of `VECTORS`, which is empty if the thumbnail cannot be decoded. */
export type PictureEncoder = (thumbnail: Uint8Array<ArrayBuffer>) => Uint8Array<ArrayBuffer>;

export type TextEncoder = (text: string) => Float32Array<ArrayBuffer>;

/** Gives a record of `SUBJECT_LABELS` for one of `VECTORS`. */
export type Labeller = (vector: Uint8Array<ArrayBuffer>) => Uint8Array<ArrayBuffer>;

async function fill(half: PictureHalf | TextHalf, files: ModelFile[], read: ReadModelFile): Promise<void> {
  let at = 0;
  for (const file of files) {
    half.write(await read(file), at);
    at += file.size;
  }
  half.open();
}

export async function openPictureEncoder(
  runtime: MainModule,
  { shape, pictures }: Pick<Manifest, 'shape' | 'pictures'>,
  read: ReadModelFile,
): Promise<PictureEncoder> {
  const half = new runtime.PictureHalf(shape, sizeOf(pictures));
  await fill(half, pictures, read);
  return (thumbnail) => half.encode(thumbnail);
}

/** The record of `VECTORS` for a block of pictures: a photo's thumbnail, or a video's frames. */
export function vectorRecordOf(
  encode: PictureEncoder,
  pictures: Uint8Array<ArrayBuffer>,
): Uint8Array<ArrayBuffer> {
  const vectors = recordsIn(pictures).map((picture) => encode(picture ?? new Uint8Array()));
  return joinBytes(vectors.every(({ length }) => length > 0) ? vectors : vectors.slice(0, 1));
}

export async function openTextEncoder(
  runtime: MainModule,
  { shape, text, tokenizer }: Pick<Manifest, 'shape' | 'text' | 'tokenizer'>,
  read: ReadModelFile,
): Promise<TextEncoder> {
  const { Tokenizer } = await import('@huggingface/tokenizers');
  const splitter = new Tokenizer(JSON.parse(new TextDecoder().decode(await read(tokenizer))), {});
  const half = new runtime.TextHalf(shape, sizeOf(text));
  await fill(half, text, read);
  return (words) => half.encode(Uint32Array.from(splitter.encode(words.slice(0, MAX_TEXT_LENGTH)).ids));
}

export async function openLabeller(
  runtime: MainModule,
  { subjects }: Manifest,
  read: ReadModelFile,
): Promise<Labeller> {
  const labeller = new runtime.Labeller(await read(subjects));
  for (const { label, texts, commonness, group, parent } of subjectEntries)
    labeller.add({ commonness, group, parent, textCount: texts.length, isShown: label !== undefined });
  const labelsOf = (vector: Uint8Array<ArrayBuffer>) =>
    labeller.labelsOf(vector).map(({ subject, membership }) => ({
      label: subjectEntries[subject]?.label as string,
      membership,
    }));
  return (record) => joinBytes(vectorsIn(record).map((vector) => labelRecordOf(labelsOf(vector))));
}

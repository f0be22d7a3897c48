// The converted model is a folder of small files, which `manifest.json` lists.
import type { Shape } from '#wasm/model';

export const MANIFEST_FILE = 'manifest.json';

/** Raised whenever the same weights convert to other bytes. */
export const MODEL_FORMAT = 1;

export interface ModelFile {
  /** That of a converted file holds a part of the hash, so it always means the same bytes. */
  name: string;
  size: number;
  sha256: string;
}

export interface Manifest {
  name: string;
  format: number;
  shape: Shape;
  /** Each half is its files end to end. */
  pictures: ModelFile[];
  text: ModelFile[];
  tokenizer: ModelFile;
  /** The text vectors of the subject tree of that version. */
  subjects: ModelFile & { version: string };
}

export type ReadModelFile = (file: ModelFile) => Promise<Uint8Array<ArrayBuffer>>;

export const filesOf = ({ pictures, text, tokenizer, subjects }: Manifest): ModelFile[] => [
  ...pictures,
  ...text,
  tokenizer,
  subjects,
];

export const sizeOf = (files: ModelFile[]): number => files.reduce((sum, { size }) => sum + size, 0);

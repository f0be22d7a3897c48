// The files that finding faces takes, in the folder `model/people` beside the app.
import type { ModelFile } from '../model/manifest.ts';

export const FACE_MODELS = { name: 'yunet-2023mar sface-2021dec', format: 1 };

/** That of package.json. Its script works only with its own WebAssembly. */
export const RUNTIME_VERSION = '1.31.1';

export interface FaceManifest {
  name: string;
  format: number;
  /** The release of onnxruntime-web that `runtime` is the WebAssembly of. */
  runtimeVersion: string;
  runtime: ModelFile;
  detector: ModelFile;
  describer: ModelFile;
}

export const FACE_FILES = ['runtime', 'detector', 'describer'] as const;

export type FaceFiles<Value> = Record<(typeof FACE_FILES)[number], Value>;

export const faceFilesOf = (manifest: FaceManifest): ModelFile[] => FACE_FILES.map((part) => manifest[part]);

// Apart from `model.ts`, because the worker needs it too.
import { TREE_VERSION } from '../../catalogue/subject-tree.ts';
import { MODEL_NAME } from '../../catalogue/subjects.ts';
import { ModelFiles } from '../../jobs/model-files.ts';
import { filesOf, type Manifest, MODEL_FORMAT } from '../../media/model/manifest.ts';

export const modelFilesAt = (base: string): ModelFiles<Manifest> =>
  new ModelFiles(base, {
    name: MODEL_NAME,
    format: MODEL_FORMAT,
    filesOf,
    isCurrent: ({ subjects }) => subjects.version === TREE_VERSION,
  });

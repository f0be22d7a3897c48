// Finding faces as background work: in each original, or meanwhile in its thumbnail.
import { transfer } from 'comlink';
import { formatBytes } from '../../base/wording.ts';
import { blockOf } from '../../catalogue/blocks.ts';
import { FACES, PORTRAITS } from '../../catalogue/people.ts';
import { ModelFiles } from '../../jobs/model-files.ts';
import { startWorker } from '../../jobs/worker.ts';
import type { Kind } from '../../library/background/kind.ts';
import { type Obstacle, Runner } from '../../library/background/runner.ts';
import { hasPeople, service } from '../../library/connection.ts';
import type { FaceCalls } from '../../media/faces/calls.ts';
import { FACE_MODELS, type FaceManifest, faceFilesOf, RUNTIME_VERSION } from '../../media/faces/manifest.ts';
import type { Bytes } from '../../store/backend.ts';

const isCurrent = ({ runtimeVersion }: FaceManifest): boolean => runtimeVersion === RUNTIME_VERSION;

export const faceModels = new ModelFiles(new URL('model/people/', document.baseURI).href, {
  ...FACE_MODELS,
  filesOf: faceFilesOf,
  isCurrent,
});

/** Found before each run. */
let manifest: FaceManifest;

const bytesToDownload = (): Promise<number> => faceModels.bytesToDownload(faceFilesOf(manifest));

const finding: Omit<Kind, 'name' | 'needs'> = {
  costMs: 200,
  put: (records) => service.putFaces(records),
  allowsMoreWorkers: async () => (await bytesToDownload()) === 0,
  async start({ signal, report }) {
    const bytes = await bytesToDownload();
    if (bytes > 0) report({ detail: `Downloading the models: ${formatBytes(bytes)}` });
    const files = {
      detector: await faceModels.read(manifest.detector),
      describer: await faceModels.read(manifest.describer),
      runtime: await faceModels.read(manifest.runtime),
    };
    if (bytes > 0) report({ detail: 'Starting the models' });
    const worker = new Worker(new URL('../../media/reader.worker.ts', import.meta.url), { type: 'module' });
    const { api, guard } = startWorker<FaceCalls>(worker, signal);
    await guard(
      api.openFaces(
        transfer(
          files,
          Object.values(files).map(({ buffer }) => buffer),
        ),
      ),
    );
    return (pictures, photo) => {
      const upright = photo && { orientation: photo.orientation, turned: photo.turned };
      const find = async (picture: Bytes) => {
        const { faces, portraits } = await guard(
          photo?.video ? api.findFacesInVideo(picture) : api.findFaces(picture, upright),
        );
        return blockOf(upright ? [faces, portraits] : [faces]);
      };
      return Promise.all(pictures.map(find));
    };
  },
};

async function findObstacle(): Promise<Obstacle | undefined> {
  const found = await faceModels.manifest();
  if (!found) return { kind: 'no-model' };
  if (!isCurrent(found))
    throw new Error('The models are for another version of Huetrail. Go online and update the app.');
  manifest = found;
  return undefined;
}

export const peopleRunner = new Runner({
  name: 'People',
  kind: { ...finding, name: PORTRAITS.name, needs: 'file' },
  standIn: { ...finding, name: FACES.name, needs: 'thumbnail' },
  isWanted: () => hasPeople.value,
  findObstacle,
});

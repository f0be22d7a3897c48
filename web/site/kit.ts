// The files that every site of a kind has. The build writes them, and a list of them, into one folder.
import type { HostedKind } from './hosting.ts';
import type { Workshop } from './workshop.ts';

export const KIT_FOLDER = 'gallery-kit';
export const KIT_LIST = 'files.json';
export const PLAIN_STYLE_PATH = 'lattice/plain.css';
export const ONE_FILE_STYLE_PATH = 'one-file.css';

export type KitList = Record<HostedKind, string[]>;

export async function kitOf(
  workshop: Workshop,
  kind: HostedKind,
): Promise<{ path: string; content: Blob }[]> {
  const list: KitList = JSON.parse(await (await workshop.kitFile(KIT_LIST)).text());
  return Promise.all(list[kind].map(async (path) => ({ path, content: await workshop.kitFile(path) })));
}

import { SITE_NAME } from '../../site/hosting.ts';
import type { SiteFile } from '../../site/site.ts';

/** The browser takes its time over closing each file. */
const WRITES_AT_ONCE = 8;

export const canWriteFolders = (): boolean => 'showDirectoryPicker' in window;

async function unusedName(parent: FileSystemDirectoryHandle): Promise<string> {
  const taken = new Set((await Array.fromAsync(parent.keys())).map((name) => name.toLowerCase()));
  let name = SITE_NAME;
  for (let copy = 2; taken.has(name); copy++) name = `${SITE_NAME}-${copy}`;
  return name;
}

/**
 * Writes into a new folder, whose name it returns: nothing is overwritten, and no photo of an earlier site
 * stays among the files. A failure takes the folder away again.
 */
export async function writeFolder(
  parent: FileSystemDirectoryHandle,
  files: AsyncGenerator<SiteFile>,
): Promise<string> {
  const name = await unusedName(parent);
  const root = await parent.getDirectoryHandle(name, { create: true });
  const write = async ({ path, content }: SiteFile) => {
    const names = path.split('/');
    let folder = root;
    for (const each of names.slice(0, -1)) folder = await folder.getDirectoryHandle(each, { create: true });
    const file = await folder.getFileHandle(names.at(-1) as string, { create: true });
    await new Blob([content]).stream().pipeTo(await file.createWritable());
  };
  // The writers share one iterator, so the first to fail ends it for all.
  const writer = async () => {
    for await (const file of files) await write(file);
  };
  const outcomes = await Promise.allSettled(Array.from({ length: WRITES_AT_ONCE }, writer));
  const failure = outcomes.find((outcome) => outcome.status === 'rejected');
  if (!failure) return name;
  await Promise.allSettled([parent.removeEntry(name, { recursive: true })]);
  throw failure.reason;
}

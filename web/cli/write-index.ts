import { randomUUID } from 'node:crypto';
import { createWriteStream, mkdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { Writable } from 'node:stream';
import { counted, formatBytes } from '../base/wording.ts';
import { SUBJECT_LABELS, VECTORS } from '../catalogue/subjects.ts';
import { backupHead } from '../store/backup/archive.ts';
import { writeBackup } from '../store/backup/write.ts';
import { DiskFile } from './disk-file.ts';
import { checkLosses } from './losses.ts';
import { FLAG, misuse, parsed, TEXT, theFolder } from './options.ts';
import { checkWritable, readableFolder, realPathOf } from './paths.ts';
import { say, showProgress } from './progress.ts';
import { readFolder } from './read-folder.ts';

const MADE_BY = 'command';

/** How many photos the command's earlier backup at this path has. Anything else there is not ours to replace. */
async function photosBefore(path: string): Promise<number> {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats || (stats.isFile() && stats.size === 0)) return 0;
  const file = stats.isFile() && DiskFile.at(Buffer.from(path), basename(path), stats);
  const head = file && (await backupHead(file).catch(() => undefined));
  if (head && head.madeBy === MADE_BY) return head.photos ?? 0;
  const what = head
    ? 'a backup that the app made, which may hold albums and other work'
    : 'no backup that this command made';
  throw new Error(`${path} is ${what}. Choose another name. Nothing was changed.`);
}

export async function writeIndex(args: string[], signal: AbortSignal): Promise<void> {
  const { values, positionals } = parsed(args, { out: TEXT, subjects: FLAG, force: FLAG });
  const folder = readableFolder(theFolder(positionals));
  if (!values.out) throw misuse('Say where the backup goes, with --out FILE.huetrail.');
  const out = realPathOf(values.out);
  checkWritable(dirname(out));
  const earlier = await photosBefore(out);
  const imported = await readFolder(folder, signal, out);
  const { store, catalogue } = imported;
  if (!values.force) checkLosses(imported, { earlier, missing: earlier - catalogue.size });

  if (values.subjects) {
    const ids = catalogue.all().map(({ id }) => id);
    const subjects = await (await import('./subjects.ts')).subjectsOf(imported, ids, signal);
    await store.write((draft) => {
      for (const [id, { vector, labels }] of subjects) {
        draft.putDerived(VECTORS.name, id, vector);
        draft.putDerived(SUBJECT_LABELS.name, id, labels);
      }
    });
  }

  mkdirSync(dirname(out), { recursive: true });
  const unfinished = `${out}.${randomUUID()}.unfinished`;
  try {
    const onProgress = (done: number, total: number) => showProgress('Writing the backup', done, total);
    const file = Writable.toWeb(createWriteStream(unfinished, { flags: 'wx', flush: true }));
    await writeBackup(store, { madeBy: MADE_BY, onProgress }).pipeTo(file, { signal });
    // Hours may have passed.
    await photosBefore(out);
    renameSync(unfinished, out);
  } finally {
    rmSync(unfinished, { force: true });
  }
  say(
    `Wrote ${counted(catalogue.size)} (${formatBytes(statSync(out).size)}) to ${values.out}. To open them, restore it in the app, under Library.`,
  );
}

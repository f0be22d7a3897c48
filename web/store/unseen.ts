import type { PhotoId } from '../catalogue/photo.ts';
import { type Head, type LogRecord, type Reader, readHead } from './backend.ts';
import { type ParsedChunk, parseChunk } from './mirror.ts';
import { CHUNK_REVISIONS, SETTINGS } from './schema.ts';
import { rowsIn } from './tables.ts';

const CHUNKS_PER_READ = 16;

/** What a tab has yet to see. */
export interface Unseen {
  head: Head;
  isAnew: boolean;
  log: LogRecord[];
  chunks: ParsedChunk[];
  /** The photos that have a thumbnail, where some may not. */
  pictured?: Set<PhotoId>;
}

const rowsOfTable = <Value>(log: LogRecord[], name: string) =>
  log.filter(({ table }) => table === name).flatMap((record) => rowsIn<Value>(record));

export const rearranges = (log: LogRecord[], seen: number): boolean =>
  rowsOfTable<number>(log, SETTINGS.name).some(
    ([key, value]) => key === 'rearranged' && Number(value) > seen,
  );

/** Asks for all at once. */
function runsOfChunks(reader: Reader, numbers: number[]): Promise<ParsedChunk[]>[] {
  const firsts = numbers.filter((_, index) => index % CHUNKS_PER_READ === 0);
  return firsts.map(async (from, index) =>
    (await reader.values('chunks', { from, to: firsts[index + 1] ?? Infinity })).map(parseChunk),
  );
}

/** Hands over the chunks in order, a run at a time, while the browser reads the later ones. */
export async function readInRuns<Begun>(
  reader: Reader,
  begin: (log: LogRecord[], chunkCount: number) => Begun,
  take: (chunks: ParsedChunk[]) => void,
): Promise<Begun> {
  const [log, numbers] = await Promise.all([reader.values('log'), reader.keys('chunks')]);
  const runs = runsOfChunks(reader, numbers);
  // A failure is heard in its turn, and those after it not at all.
  Promise.allSettled(runs);
  const begun = begin(log, numbers.length);
  for (const run of runs) take(await run);
  return begun;
}

export async function readUnseen(reader: Reader, seen: Head | undefined): Promise<Unseen> {
  const head = await readHead(reader);
  if (seen && head.revision === seen.revision) return { head, isAnew: false, log: [], chunks: [] };
  if (seen && head.revision > seen.revision) {
    const log = await reader.values('log', { from: [seen.revision + 1], to: [Infinity] });
    if (!rearranges(log, seen.revision)) {
      const written = rowsOfTable<number>(log, CHUNK_REVISIONS.name).filter(
        ([, at]) => Number(at) > seen.revision,
      );
      const numbers = new Set(written.map(([number]) => Number(number)));
      const chunks = await Promise.all(Array.from(numbers, (number) => reader.get('chunks', number)));
      return {
        head,
        isAnew: false,
        log,
        chunks: chunks.flatMap((chunk) => (chunk ? parseChunk(chunk) : [])),
      };
    }
  }
  const chunks: ParsedChunk[] = [];
  const log = await readInRuns(
    reader,
    (records) => records,
    (run) => chunks.push(...run),
  );
  return { head, isAnew: true, log, chunks };
}

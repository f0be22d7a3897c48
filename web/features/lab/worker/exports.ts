import type { MainModule, NamedContext } from '#wasm/lab';
import { type FiledPhotos, type KeySettings, nameOf, type Photo } from '../../../catalogue/photo.ts';
import { type Cell, csvFile } from '../csv.ts';
import { checkNodeLimit, describeKeys } from '../experiment.ts';

export type ExportFormat = 'cxt' | 'csv' | 'dot';

/** Other tools want no name twice. Where file names repeat, paths tell them apart, and failing that a number. */
export function distinctNames(photos: Photo[]): string[] {
  // Names that differ only in white space would be the same once they are on one line and trimmed.
  const likenessOf = (name: string) => name.replace(/[\s\p{Cc}]/gu, '');
  const namesakes = new Map<string, number>();
  for (const name of photos.map(nameOf)) namesakes.set(name, (namesakes.get(name) ?? 0) + 1);
  const taken = new Set(['']);
  return photos.map((photo, index) => {
    let name = nameOf(photo);
    if (namesakes.get(name) !== 1) name = photo.locations[0]?.path ?? name;
    while (taken.has(likenessOf(name))) name += ` (${index + 1})`;
    taken.add(likenessOf(name));
    return name;
  });
}

function* crossTable(context: NamedContext, objectCount: number): Generator<Cell[]> {
  const labels = context.labelNames();
  yield ['photo', ...labels];
  for (let object = 0; object < objectCount; object++) {
    const marks = labels.map(() => 0);
    for (const label of context.row(object)) marks[label] = 1;
    yield [context.objectName(object), ...marks];
  }
}

/** The context of these keys, or as DOT its lattice. */
export function exportFile(
  core: MainModule,
  format: ExportFormat,
  { keys, photos }: Pick<FiledPhotos, 'keys' | 'photos'>,
  settings: KeySettings,
  maxNodes: number,
): Blob {
  const context = core.contextOfKeys(keys, distinctNames(photos));
  context.title = describeKeys(settings);
  try {
    if (format === 'cxt') return new Blob([context.toCxt()]);
    if (format === 'csv') return csvFile(crossTable(context, photos.length));
    checkNodeLimit(maxNodes);
    const lattice = context.batchLattice(maxNodes);
    const dot = lattice.toDot(context);
    lattice.delete();
    return new Blob([dot], { type: 'text/vnd.graphviz' });
  } finally {
    context.delete();
  }
}

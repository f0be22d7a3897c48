// Taking a restore back.
import type { PhotoId } from '../../catalogue/photo.ts';
import type { Draft } from '../draft.ts';
import { sweepRoots } from '../follow/roots.ts';
import { rootsOf } from '../follow/tables.ts';
import { SELECTION } from '../schema.ts';
import type { Store } from '../store.ts';
import type { Known, View } from '../view.ts';
import { takeBack } from '../work/going-back.ts';
import { workIn } from '../work/history.ts';
import type { Merge } from '../work/merge.ts';
import type { Work } from '../work/pieces.ts';
import { recordWork } from '../work/record.ts';
import { WORK_FOLDER } from '../work/saved.ts';

/** What a restore found, and what it left. */
export interface Trace extends Pick<Merge, 'mine' | 'renamedMine'> {
  after: Work;
  wentBack: boolean;
  /** What the library knew of each of the backup's photos. */
  photos: Map<PhotoId, Known | undefined>;
  /** How many of those the merge itself brought back. */
  revived: number;
  selected: PhotoId[];
  /** The ids of the roots that it had. */
  roots: Set<string>;
}

/** Once the draft holds the merged work, and none of the backup's photos yet. */
export function traceOf(
  draft: Draft,
  before: View,
  { mine, renamedMine }: Merge,
  ids: Iterable<PhotoId>,
  wentBack: boolean,
): Trace {
  recordWork(draft, before);
  const photos = new Map(Array.from(ids, (id) => [id, before.known(id)]));
  const revived = [...photos].filter(([id, known]) => known?.removed && draft.photo(id)).length;
  const roots = new Set(rootsOf(before).map(({ id }) => id));
  return { mine, renamedMine, after: workIn(draft), wentBack, photos, revived, selected: [], roots };
}

export async function undoRestore(store: Store, trace: Trace): Promise<void> {
  const hasSpread = trace.wentBack || (await store.handle(WORK_FOLDER)) !== undefined;
  await store.write((draft) => {
    takeBack(draft, hasSpread ? trace.renamedMine : trace.mine, trace.after, hasSpread);
    for (const id of trace.selected) draft.table(SELECTION).delete(id);
    const brought: PhotoId[] = [];
    for (const [id, known] of trace.photos) {
      const { photo, removed } = known ?? {};
      if (photo) draft.amend(id, (now) => ({ ...now, locations: photo.locations }));
      if (draft.photo(id) && (!photo || removed === 'gone')) brought.push(id);
    }
    // They count as gone, not as unwanted, so that adding or restoring them later works.
    draft.remove(brought, 'gone');
    draft.erase([...trace.photos].flatMap(([id, known]) => (known?.photo ? [] : id)));
    sweepRoots(draft, ({ id }) => !trace.roots.has(id));
  });
}

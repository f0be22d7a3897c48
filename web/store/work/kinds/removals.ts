// Only the user's removals travel. That a file is gone or binned is for each device to see for itself.
import { REMOVALS, type Removal } from '../../schema.ts';
import { isId, type Kind } from '../kind.ts';

export const REMOVED = 'removed';
/** It had left with its folder, and was then erased to make room. That says nothing of the photo itself. */
const FORGOTTEN = 'forgotten';

export const removals: Kind<Removal> = {
  name: 'removals',
  table: REMOVALS,
  cut(removal, { known, before }) {
    const values = new Map(known);
    if (!removal && before?.cause === 'user') values.delete(REMOVED);
    else if (removal?.cause === 'user' && before?.cause !== 'user')
      values.set(before ? FORGOTTEN : REMOVED, true);
    return values;
  },
  put(draft, id, values, previous) {
    const known = draft.known(id);
    if (values.has(REMOVED)) {
      if (known) draft.remove([id], 'user');
      else draft.table(REMOVALS).set(id, { cause: 'user', at: Date.now() });
      if (!known?.photo) draft.erase([id]);
    } else if (previous.has(REMOVED) && known?.removed === 'user') {
      // Without its tombstone, the next rescan brings it.
      if (!known.photo) draft.table(REMOVALS).delete(id);
      else if (draft.room > 0) draft.revive(id);
    }
  },
  isValid: (id) => isId(id),
};

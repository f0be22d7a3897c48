import { ArrowDownUp, CircleCheck, Sparkles } from 'lucide-preact';
import type { JSX } from 'preact';
import { counted } from '../../../base/wording.ts';
import { inOrder } from '../../../catalogue/moves.ts';
import type { PhotoId } from '../../../catalogue/photo.ts';
import { albumOf, isRanked, type Order, type Query } from '../../../catalogue/query.ts';
import { useKeys } from '../../../ui/keys.ts';
import { MenuItem } from '../../../ui/menu.tsx';
import { notify, reportFailure } from '../../../ui/notice.tsx';
import { notifyUndoable } from '../../../ui/undo.ts';
import { useWalk, type Walk } from '../../../walk/walk.ts';

const ORDER_NAMES: Record<Order, string> = {
  best: 'Closest first',
  newest: 'Newest first',
  oldest: 'Oldest first',
  album: 'Album order',
  added: 'Recently added',
  name: 'By file name',
};

const BEST = 20;

/** While nothing says what the photo is like, the first order mostly leads with a photo of each kind. */
function nameOf(order: Order, query: Query): string {
  if (order !== 'best' || isRanked(query) || albumOf(query)) return ORDER_NAMES[order];
  return query.filters.some((group) => String(group) === 'tidy:largest') ? 'Largest first' : 'Varied first';
}

/** Takes the close matches, and offers the guesses. */
async function selectAll({ shown, listed, collection, ownership }: Walk): Promise<void> {
  if (listed) return void ownership?.selection.add(await collection.browsing.idsAt(listed));
  if (!shown.value) return;
  const { query, page } = shown.value;
  const select = async (which: 'close' | 'all') =>
    ownership?.selection.add(await collection.browsing.ids(query, which));
  await select('close');
  if (page.close === page.count) return;
  notify({
    text:
      page.close > 0 ? `Took the ${counted(page.close)} that match closely.` : 'No photo matches closely.',
    action: { name: 'Select the guesses too', run: () => select('all').catch(reportFailure) },
  });
}

/** In place of the selection, so that what is done next is done with these alone. */
async function selectBest({ query, collection, ownership }: Walk): Promise<void> {
  if (!ownership) return;
  const { selection } = ownership;
  const { ids } = await collection.browsing.highlights(query.peek(), BEST);
  const before = selection.ids();
  const become = (wanted: PhotoId[]) => {
    selection.clear();
    selection.add(wanted);
  };
  become(ids);
  notifyUndoable(`Selected the best ${counted(ids.length)}: hearts first, then sharp and varied ones.`, () =>
    become(before),
  );
}

/** The order, "Select the best" and "Select all", in the query's bar or, where space is short, in the menu. */
export function ListControls({ isInMenu }: { isInMenu?: boolean }): JSX.Element {
  const walk = useWalk();
  const query = walk.query.value;
  const orders: Order[] = ['best'];
  if (!walk.collection.isUndated) orders.push('newest', 'oldest');
  if (walk.ownership) orders.push('added', 'name');
  if (albumOf(query) || query.order === 'album') orders.push('album');
  const hasOrders = walk.view.value === 'find' && orders.length > 1;
  const sort = (order: Order = 'best') => walk.go(inOrder(walk.latest, order));
  const select = () => selectAll(walk).catch(reportFailure);
  const best =
    walk.ownership &&
    (walk.page.value?.closeTileCount ?? 0) > BEST &&
    (() => selectBest(walk).catch(reportFailure));
  useKeys([
    best && { key: '*', does: `Select the best ${BEST}`, run: best },
    hasOrders && {
      key: 'o',
      does: 'Change the order',
      run: () => sort(orders[orders.indexOf(walk.latest.order) + 1]),
    },
    walk.ownership && { key: 'Mod+a', does: 'Select all', run: select },
  ]);
  const order = hasOrders && (
    <select
      class="order"
      aria-label="Order"
      value={query.order}
      onChange={({ currentTarget }) => sort(currentTarget.value as Order)}
    >
      {orders.map((each) => (
        <option key={each} value={each}>
          {nameOf(each, query)}
        </option>
      ))}
    </select>
  );
  if (!isInMenu) {
    return (
      <>
        {best && (
          <button
            type="button"
            class="button plain"
            aria-label={`Select the best ${BEST}`}
            title={`Select the best ${BEST}`}
            onClick={best}
          >
            <Sparkles />
            <span class="spacious">Best {BEST}</span>
          </button>
        )}
        {walk.ownership && (
          <button type="button" class="button plain" onClick={select}>
            <CircleCheck />
            Select all
          </button>
        )}
        {order}
      </>
    );
  }
  return (
    <>
      {walk.ownership && (
        <MenuItem Icon={CircleCheck} onClick={select}>
          Select all
        </MenuItem>
      )}
      {best && (
        <MenuItem Icon={Sparkles} onClick={best}>
          Select the best {BEST}
        </MenuItem>
      )}
      {order && (
        <div class="menu-row">
          <ArrowDownUp />
          {order}
        </div>
      )}
      <hr />
    </>
  );
}

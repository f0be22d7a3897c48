import { ArrowDownUp, CircleCheck } from 'lucide-preact';
import type { JSX } from 'preact';
import { counted } from '../../../base/wording.ts';
import { inOrder } from '../../../catalogue/moves.ts';
import { albumOf, isRanked, type Order, type Query } from '../../../catalogue/query.ts';
import { useKeys } from '../../../ui/keys.ts';
import { MenuItem } from '../../../ui/menu.tsx';
import { notify, reportFailure } from '../../../ui/notice.tsx';
import { useWalk, type Walk } from '../../../walk/walk.ts';

const ORDER_NAMES: Record<Order, string> = {
  best: 'Closest first',
  newest: 'Newest first',
  oldest: 'Oldest first',
  album: 'Album order',
};

/** While nothing says what the photo is like, the first order leads with a photo of each kind, or follows the album. */
function nameOf(order: Order, query: Query): string {
  return order === 'best' && !isRanked(query) && !albumOf(query) ? 'Varied first' : ORDER_NAMES[order];
}

/** Takes the close matches, and offers the guesses. */
async function selectAll({ shown, collection, ownership }: Walk): Promise<void> {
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

/** The order and "Select all", in the query's bar or, where space is short, in the menu. */
export function ListControls({ isInMenu }: { isInMenu?: boolean }): JSX.Element {
  const walk = useWalk();
  const query = walk.query.value;
  const orders: Order[] = ['best'];
  if (!walk.collection.isUndated) orders.push('newest', 'oldest');
  if (albumOf(query) || query.order === 'album') orders.push('album');
  const hasOrders = walk.view.value === 'find' && orders.length > 1;
  const sort = (order: Order = 'best') => walk.go(inOrder(walk.latest, order));
  const select = () => selectAll(walk).catch(reportFailure);
  useKeys([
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

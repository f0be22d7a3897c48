// Moves, dialogs and Back in any order, against a browser's history that goes back only a moment later.
import { setImmediate } from 'node:timers/promises';
import { afterAll, expect, test, vi } from 'vitest';
import { closeOnBack, enterHistory, followHistory } from '../../web/ui/history.ts';
import { seeded } from '../support/random.ts';

const events = new EventTarget();
const entries = [{ state: null, hash: '#first' }];
let index = 0;
let travelling = 0;

const entryOf = (state, address) => ({ state: structuredClone(state), hash: address ?? entries[index].hash });
const history = {
  get state() {
    return entries[index].state;
  },
  pushState(state, _, address) {
    entries.splice(index + 1, entries.length, entryOf(state, address));
    index++;
  },
  replaceState(state, _, address) {
    entries[index] = entryOf(state, address);
  },
  async go(steps) {
    travelling++;
    await setImmediate();
    travelling--;
    index += steps;
    events.dispatchEvent(new Event('popstate'));
  },
};
vi.stubGlobal('history', history);
vi.stubGlobal('location', {
  get hash() {
    return entries[index].hash;
  },
});
vi.stubGlobal('addEventListener', events.addEventListener.bind(events));
afterAll(() => vi.unstubAllGlobals());

async function settled() {
  do await setImmediate();
  while (travelling > 0);
}

test('Back closes the topmost dialog if there is one, and otherwise undoes one move', async () => {
  const random = seeded(1);
  const model = { pages: ['#first'], dialogs: [] };
  const open = new Map();
  let shown = followHistory(({ address }) => (shown = address)).address;
  const close = (name) => {
    open.get(name)();
    open.delete(name);
  };
  const actions = {
    move(name) {
      shown = `#${name}`;
      enterHistory({ id: name, address: shown }, 'pushState');
      model.pages.push(shown);
    },
    replace(name) {
      shown = `#${name}`;
      enterHistory({ id: name, address: shown }, 'replaceState');
      model.pages.splice(-1, 1, shown);
    },
    open(name) {
      open.set(
        name,
        closeOnBack(() => close(name)),
      );
      model.dialogs.push(name);
    },
    close: () => model.dialogs.length > 0 && close(model.dialogs.pop()),
    closeLowest: () => model.dialogs.length > 0 && close(model.dialogs.shift()),
    async back() {
      await settled();
      if (model.dialogs.length === 0 && model.pages.length === 1) return;
      (model.dialogs.length > 0 ? model.dialogs : model.pages).pop();
      await history.go(-1);
    },
  };
  for (let step = 1; step <= 2000; step++) {
    await actions[random.oneOf([...Object.keys(actions), 'back'])](step);
    if (random.below(2) === 0) continue;
    await settled();
    expect([shown, location.hash]).toEqual([model.pages.at(-1), model.pages.at(-1)]);
    expect([...open.keys()]).toEqual(model.dialogs);
    expect(index).toBe(model.pages.length - 1 + model.dialogs.length);
  }
});

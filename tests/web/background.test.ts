// The runner of background work, on a real store, with kinds whose records say what they were made from.
import { signal } from '@preact/signals';
import { expect, onTestFinished, test, vi } from 'vitest';
import { jobs, runJob } from '../../web/jobs/registry.ts';
import { Runner } from '../../web/library/background/runner.ts';
import { service } from '../../web/library/connection.ts';
import { library } from '../../web/library/library.ts';
import { bytesOf, idsOf, madePhotos, tabWith, textOf } from '../support/library.ts';
import { seeded } from '../support/random.ts';

vi.mock('../../web/library/library.ts', () => ({ library: {} }));
vi.mock('../../web/library/connection.ts', () => ({ databaseName: 'test', isKept: true, service: {} }));
vi.mock('../../web/jobs/stay-awake.ts', () => ({ stayAwake: (work) => work() }));

Promise.withResolvers ??= () => {
  const ends = {};
  return Object.assign(ends, { promise: new Promise((resolve) => (ends.resolve = resolve)) });
};

const KINDS = ['first', 'second', 'third'];
const until = (read) => expect.poll(read, { timeout: 30_000, interval: 5 });
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const numberIn = (input) => Number(/\d+/.exec(textOf(input)));

/** A device with three cores to spare. The thumbnail of photo 7 is "thumbnail 7". */
async function visit(count) {
  const photos = madePhotos(0, count);
  const ids = idsOf(photos);
  const tab = await tabWith(photos, { kinds: KINDS.map((name) => ({ name, absorb() {} })) });
  const [window, settings] = [new EventTarget(), new Map()];
  const device = { away: new Set(), decoded: [], working: 0, mostWorking: 0, workers: 0 };
  const globals = {
    addEventListener: window.addEventListener.bind(window),
    removeEventListener: window.removeEventListener.bind(window),
    document: new EventTarget(),
    matchMedia: () => ({ matches: false }),
    navigator: { hardwareConcurrency: 4, vendor: '', locks: { request: (_, __, work) => work() } },
    localStorage: {
      getItem: (key) => settings.get(key),
      setItem: (key, value) => settings.set(key, value),
      removeItem: (key) => settings.delete(key),
    },
  };
  for (const [name, value] of Object.entries(globals)) vi.stubGlobal(name, value);
  Object.assign(service, tab);
  Object.assign(library, tab, {
    size: signal(count),
    revision: signal(0),
    redrawn: signal([]),
    atHand: async (asked) => asked.map(({ id }) => !device.away.has(id)),
    original: async ({ id }) => (device.away.has(id) ? undefined : new Blob()),
    async render({ id }) {
      device.decoded.push(ids.indexOf(id));
      return bytesOf(`original ${ids.indexOf(id)}`);
    },
  });

  /** `act` is given each photo's number, and may wait, throw, or give the record. */
  function kind(name, needs, costMs, act = () => {}) {
    const seen = [];
    async function make(inputs, signal) {
      device.mostWorking = Math.max(device.mostWorking, ++device.working);
      try {
        await sleep(1);
        const records = [];
        for (const input of inputs) {
          signal.throwIfAborted();
          seen.push(numberIn(input));
          records.push(bytesOf((await act(numberIn(input))) ?? `${name} of ${textOf(input)}`));
        }
        return records;
      } finally {
        device.working--;
      }
    }
    async function start({ signal }) {
      device.workers++;
      signal.addEventListener('abort', () => device.workers--);
      return (inputs) => make(inputs, signal);
    }
    return { name, needs, costMs, start, seen };
  }

  function run(made, urgent = []) {
    const runner = new Runner({ name: made.name, kind: made });
    const stop = runner.start(() => urgent.map((at) => ids[at]));
    onTestFinished(stop);
    return Object.assign(runner, { stop });
  }

  const stored = async (name) => (await tab.derived(name, ids)).map(textOf);
  const lacking = async (name) => (await stored(name)).flatMap((text, at) => (text === undefined ? at : []));
  async function settled(name, left = []) {
    await until(() => lacking(name)).toEqual(left);
    await until(() => [jobs.value.length, device.workers]).toEqual([0, 0]);
  }
  const put = (name, numbers, text) =>
    tab.putDerived(
      name,
      numbers.map((at) => ({ id: ids[at], bytes: bytesOf(text(at)) })),
    );
  const goOnline = () => window.dispatchEvent(new Event('online'));
  return { ids, tab, device, kind, run, stored, lacking, settled, put, goOnline };
}

const upTo = (count) => Array.from({ length: count }, (_, at) => at);
const sorted = (numbers) => numbers.toSorted((a, b) => a - b);
const fail = () => Promise.reject(new Error('Out of memory.'));

test.for([1, 2, 3])(
  'each photo is made once, urgent ones first, from what is stored (seed %i)',
  async (seed) => {
    const random = seeded(seed);
    const { ids, tab, device, kind, run, stored, settled, put } = await visit(150);
    const old = upTo(140).filter((at) => at < 70 || random.below(3) === 0);
    await put('first', old, (at) => `old ${at}`);
    const first = kind('first', 'thumbnail', 300, async (at) => {
      await sleep(random.below(3));
      if (at !== 145) return;
      // Its picture changes while it is being read.
      const change = { description: new Uint8Array(236), thumbnail: bytesOf('thumbnail 1450') };
      await tab.store.write((draft) => draft.redescribe(ids[at], change));
      library.redrawn.value = [ids[at]];
    });
    run(kind('second', first, 1), [149]);
    await settled('second');

    expect(first.seen.slice(0, 3)).toContain(149);
    expect(sorted(first.seen)).toEqual([...upTo(150).filter((at) => !old.includes(at)), 1450]);
    const sourceOf = (at) =>
      old.includes(at) ? `old ${at}` : `first of thumbnail ${at === 145 ? 1450 : at}`;
    expect(await stored('first')).toEqual(upTo(150).map(sourceOf));
    expect(await stored('second')).toEqual(upTo(150).map((at) => `second of ${sourceOf(at)}`));
    expect(device.mostWorking).toBe(3);
  },
);

test('kinds share the cores, the cheapest first', async () => {
  const { device, kind, run, settled } = await visit(60);
  const order = [];
  const [cheap, dear] = [30, 300].map((cost, at) =>
    kind(KINDS[at], 'thumbnail', cost, () => void order.push(cost)),
  );
  run(cheap);
  run(dear);
  await settled('second');
  expect(order.slice(10, 50)).not.toContain(300);
  expect(device.mostWorking).toBeLessThanOrEqual(4);
});

test('a pause and a foreground job stop the workers, and what was finished is kept', async () => {
  const { device, kind, run, lacking, settled } = await visit(60);
  const importing = Promise.withResolvers();
  const stops = [() => jobs.value[0].action.run(), () => runJob({ name: 'Import' }, () => importing.promise)];
  const made = kind('first', 'thumbnail', 300, () => void (made.seen.length % 20 === 0 && stops.shift()?.()));
  run(made);
  await until(() => jobs.value[0]?.action.name).toBe('Resume');
  expect([device.workers, (await lacking('first')).length < 50]).toEqual([0, true]);
  jobs.value[0].action.run();
  await until(() => [jobs.value.map(({ name }) => name), device.workers]).toEqual([['Import'], 0]);
  expect(made.seen).toHaveLength(40);
  importing.resolve();
  await settled('first');
});

test.for([1, 300])('only a lasting failure is stored, at a cost of %i', async (cost) => {
  const { ids, kind, run, stored, settled } = await visit(20);
  const throwsLeft = new Map([
    [3, 1],
    [9, 99],
  ]);
  const runner = run(
    kind('first', 'thumbnail', cost, (at) => {
      if (!throwsLeft.get(at)) return at === 5 ? '' : undefined;
      throwsLeft.set(at, throwsLeft.get(at) - 1);
      return fail();
    }),
  );
  await settled('first', [9]);
  expect((await stored('first')).slice(3, 6)).toEqual(['first of thumbnail 3', 'first of thumbnail 4', '']);
  await until(() => runner.skipped.value).toEqual([ids[9]]);
  expect(runner.obstacle.value).toBeUndefined();
  throwsLeft.clear();
  runner.tryAgain();
  await settled('first');
  await until(() => runner.skipped.value).toEqual([]);
});

test('a maker that throws on everything is put on hold, and costs no photo', async () => {
  const { kind, run, stored, settled, goOnline } = await visit(20);
  let isBroken = true;
  const made = kind('first', 'thumbnail', 300, () => (isBroken ? fail() : undefined));
  const runner = run(made);
  for (const _ of upTo(3)) {
    const before = made.seen.length;
    goOnline();
    await until(() => made.seen.length > before && runner.obstacle.value).toEqual({
      kind: 'failure',
      cause: 'Out of memory.',
    });
  }
  isBroken = false;
  goOnline();
  await settled('first');
  expect(await stored('first')).not.toContain('');
});

test('failures that an earlier release stored are tried once more, and then last', async () => {
  const { kind, run, stored, settled, put } = await visit(4);
  for (const name of ['first', 'second']) await put(name, upTo(4), (at) => (at < 2 ? '' : `old ${at}`));
  const first = kind('first', 'thumbnail', 300, (at) => (at === 0 ? '' : undefined));
  const earlier = run(kind('second', first, 1));
  await until(() => stored('second')).toEqual(['', 'second of first of thumbnail 1', 'old 2', 'old 3']);
  await settled('second');
  earlier.stop();

  await library.add(madePhotos(4, 5));
  run(kind('second', first, 1));
  await until(async () => (await library.missingDerived('second', 0)).remaining).toBe(0);
  expect(sorted(first.seen)).toEqual([0, 1, 4]);
});

test('an original is decoded once for all kinds, which wait for a folder that is away', async () => {
  const { ids, device, kind, run, stored, settled, goOnline } = await visit(300);
  // The latest, which would be first.
  const away = upTo(300).slice(20);
  device.away = new Set(away.map((at) => ids[at]));
  const [first, third] = [kind('first', 'original', 100), kind('third', 'original', 400)];
  // What one kind does while the other's model still loads can't be shared.
  let loaded = Promise.withResolvers();
  for (const made of [first, third]) {
    const { start } = made;
    made.start = async (job) => {
      const make = await start(job);
      if (device.workers >= 3) loaded.resolve();
      await loaded.promise;
      return make;
    };
  }
  run(kind('second', first, 1));
  run(third);
  for (const name of KINDS) await settled(name, away);
  expect(sorted(device.decoded)).toEqual(upTo(20));

  loaded = Promise.withResolvers();
  device.away = new Set(ids.slice(40));
  goOnline();
  for (const name of KINDS) await settled(name, away.slice(20));
  for (const seen of [device.decoded, first.seen, third.seen]) expect(sorted(seen)).toEqual(upTo(40));
  expect((await stored('second'))[30]).toBe('second of first of original 30');
});

import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { PATIENCE_MS, Pool } from '../../web/jobs/pool.ts';
import { Refusal } from '../../web/media/refusal.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const never = new Promise(() => {});

/** A worker that has crashed or hung is of no use to the jobs that it holds besides. */
function poolOfFakes(size) {
  const workers = [];
  const pool = new Pool(size, (onUnavailable) => {
    const worker = { onUnavailable, stuck: false, stop: vi.fn() };
    worker.api = async (file) => {
      await new Promise((resolve) => setTimeout(resolve, 10));
      if (file === 'bad') throw new Refusal('It is bad.');
      const wasStuck = worker.stuck;
      worker.stuck ||= file === 'crash' || file === 'hang';
      if (file === 'crash' && !wasStuck) throw new WebAssembly.RuntimeError('unreachable');
      return worker.stuck ? never : { value: file, bloated: file === 'giant' };
    };
    workers.push(worker);
    return worker;
  });
  const run = (files, signal) =>
    Promise.all(files.map((file) => pool.run((api) => api(file), signal).catch(({ message }) => message)));
  return { workers, run };
}

async function after(ms, promise) {
  await vi.advanceTimersByTimeAsync(ms);
  return promise;
}

test('a refused file costs no worker', async () => {
  const { workers, run } = poolOfFakes(2);
  expect(await after(100, run(['a', 'bad', 'b', 'c']))).toEqual(['a', 'It is bad.', 'b', 'c']);
  expect(workers.map(({ stop }) => stop.mock.calls.length)).toEqual([0, 0]);
});

test.each([
  ['crash', 'The decoder crashed or ran out of memory on this file.'],
  ['hang', 'The decoder took too long over this file.'],
])('a %s costs that one file, and its worker is replaced', async (fault, cause) => {
  const { workers, run } = poolOfFakes(1);
  const results = await after(PATIENCE_MS.first + PATIENCE_MS.alone + 1000, run(['a', fault, 'b', 'c', 'd']));
  expect(results).toEqual(['a', cause, 'b', 'c', 'd']);
  expect(workers.filter(({ stuck }) => stuck).map(({ stop }) => stop.mock.calls.length > 0)).toEqual([
    true,
    true,
  ]);
});

test('a worker gives its memory back after a giant, and when idle', async () => {
  const { workers, run } = poolOfFakes(1);
  expect(await after(100, run(['giant', 'a', 'b', 'c']))).toEqual(['giant', 'a', 'b', 'c']);
  expect(workers.map(({ stop }) => stop.mock.calls.length)).toEqual([1, 0]);
  await vi.advanceTimersByTimeAsync(60_000);
  expect(workers[1].stop).toHaveBeenCalled();
});

test('cancelling rejects at once and ends the decoder, and the pool goes on', async () => {
  const { workers, run } = poolOfFakes(1);
  const stop = new AbortController();
  const cancelled = run(['hang', 'b', 'c', 'd'], stop.signal);
  await vi.advanceTimersByTimeAsync(100);
  stop.abort(new Error('Stopped'));
  expect(workers[0].stop).toHaveBeenCalled();
  expect(await cancelled).toEqual(Array(4).fill('Stopped'));
  expect(await after(100, run(['e']))).toEqual(['e']);
});

test('a worker that fails to load is not blamed on the file', async () => {
  const { workers, run } = poolOfFakes(1);
  const results = run(['a']);
  workers[0].onUnavailable(new Error('Reload the page.'));
  expect(await results).toEqual(['Reload the page.']);
});

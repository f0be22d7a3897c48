// Safari's engine, as WebKitGTK has it. Playwright drives only its own build, so this speaks WebDriver.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { vi } from 'vitest';
import { locate } from '../../scripts/toolchain/system-packages.ts';
import { desktop } from './browser.ts';
import { scratch } from './scenes.ts';

const WAIT = { timeout: 30_000, interval: 50 };
export const ENTER = '\uE007';

/** The driver waits neither for a button to be enabled nor for it to stop moving, so a click that misses is void. */
const AIM = `
  const [aim] = arguments;
  window.hit = false;
  removeEventListener('click', window.judge, true);
  window.judge = (event) => {
    if (!event.isTrusted || window.hit) return;
    window.hit = aim.contains(event.target) && event.detail <= 1;
    if (window.hit) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener('click', window.judge, true);`;

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Its storage lasts until `close`, in memory: WebKitGTK gives a driven browser no other. */
export async function launchWebKit() {
  const [port, home] = [await freePort(), scratch()];
  const driver = spawn(
    'xvfb-run',
    [
      '-a',
      '-s',
      '-screen 0 1600x1200x24',
      'dbus-launch',
      '--exit-with-session',
      locate('webkit'),
      `--port=${port}`,
    ],
    // In a group of its own, so that the display and the browser end with it.
    { detached: true, stdio: 'ignore', env: { ...process.env, HOME: home.path } },
  );
  const stop = async () => {
    const ended = once(driver, 'exit');
    process.kill(-driver.pid);
    await ended;
    home.remove();
  };

  async function send(path, body = undefined, method = body ? 'POST' : 'GET') {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${value.error}: ${value.message} ${JSON.stringify(body)}`);
    return value;
  }
  const { sessionId } = await vi
    .waitFor(() => send('/status'), WAIT)
    .then(() => send('/session', { capabilities: {} }))
    .catch((error) => stop().then(() => Promise.reject(error)));
  const call = (path, ...rest) => send(`/session/${sessionId}${path}`, ...rest);
  await call('/window/rect', desktop);

  /** Runs a script's body in the page, and awaits what it returns. */
  const run = (script, ...args) => call('/execute/sync', { script, args });
  /** Tries until the element is there and lets itself be acted on. */
  const actOn = (xpath, act) =>
    vi.waitFor(async () => {
      const element = await call('/element', { using: 'xpath', value: xpath });
      await act(`/element/${Object.values(element)[0]}`, element);
    }, WAIT);
  return {
    run,
    goto: (url) => call('/url', { url }),
    click: (xpath) =>
      actOn(xpath, async (path, element) => {
        await run(AIM, element);
        await call(`${path}/click`, {});
        if (!(await run('return window.hit'))) throw new Error(`The click missed ${xpath}.`);
      }),
    /** A file input takes paths, one to a line. */
    type: (xpath, text) => actOn(xpath, (path) => call(`${path}/value`, { text })),
    close: () => call('', undefined, 'DELETE').finally(stop),
  };
}

import { readFileSync } from 'node:fs';
import Papa from 'papaparse';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { loadLab } from '../../scripts/load-wasm.ts';
import {
  accessibilityViolations,
  desktop,
  drop,
  launchChromium,
  phone,
  serve,
  waitForPhotos,
} from '../support/browser.ts';
import { scratch, writeScenes } from '../support/scenes.ts';

const PHOTOS = 60;

const folder = scratch();
const complaints = [];
const site = await serve();
const browser = await launchChromium();
const page = await browser.newPage({ viewport: desktop });
const lab = page.getByRole('dialog', { name: 'Lab' });

beforeAll(async () => {
  await writeScenes(folder.path, PHOTOS, { pathOf: ({ name }, index) => (index ? name : '=1+1 "é".jpg') });
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on('console', (message) => message.type() === 'error' && complaints.push(message.text()));
  await page.goto(site.url);
  await waitForPhotos(page, 0);
  await drop(page, [folder.path]);
  await waitForPhotos(page, PHOTOS);
  await page.getByRole('button', { name: 'Menu' }).click();
  await page.getByRole('button', { name: 'Lab', exact: true }).click();
  await lab.getByRole('rowheader', { name: /Control for subset/ }).waitFor();
  await finished();
});

afterAll(async () => {
  await browser.close();
  site.close();
  folder.remove();
});

const finished = () => lab.getByRole('progressbar').waitFor({ state: 'detached' });
const cellsOf = (rule) => lab.getByRole('row', { name: rule }).getByRole('cell').allTextContents();

async function run(fields) {
  for (const [name, value] of Object.entries(fields)) await lab.getByLabel(name).fill(String(value));
  await lab.getByLabel('Node limit').press('Enter');
}

async function save(name) {
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    lab.getByRole('button', { name }).click(),
  ]);
  return readFileSync(await download.path(), 'utf8');
}

test('draws the four figures for the library, with nothing for axe or the security policy to report', async () => {
  const charts = lab.getByRole('img', { name: /against photos inserted/ });
  const lines = await charts.evaluateAll((all) =>
    all.map((chart) => chart.querySelectorAll('circle').length),
  );
  expect(lines).toEqual([7, 7, 7, 7]);
  expect(await accessibilityViolations(page)).toEqual([]);
  await page.setViewportSize(phone);
  await expect
    .poll(() => charts.first().locator('svg').getAttribute('width').then(Number))
    .toBeLessThan(phone.width);
  expect(await accessibilityViolations(page)).toEqual([]);
  await page.setViewportSize(desktop);
  expect(complaints).toEqual([]);
});

test('saves curves and figures, and exports the lattice that it measured', async () => {
  const core = await loadLab();
  const { data } = Papa.parse(await save('Save CSV of the curves'), { header: true, dynamicTyping: true });
  const { nodes } = data.findLast(({ rule }) => rule === core.defaultKeySettings().rule);
  const lattice = core.readCxt(await save('Context as .cxt')).batchLattice(1e6);
  expect(lattice.nodeCount()).toBe(nodes);
  expect((await cellsOf('Your library'))[1]).toBe(nodes.toLocaleString('en'));
  expect((await save('Lattice as DOT')).match(/ -> /g)).toHaveLength(lattice.edgeCount());
  expect(await save('Context as CSV')).toContain(`\r\n"'=1+1 ""é"".jpg",`);

  const svg = await save('Save SVG of Figure 7');
  const text = await page.evaluate((svg) => {
    const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
    return image
      .decode()
      .then(() => new DOMParser().parseFromString(svg, 'image/svg+xml').documentElement.textContent);
  }, svg);
  expect(text).toContain('Figure 7. Nodes');
});

test('takes other thresholds, and refuses crossed ones', async () => {
  await run({ 'Low threshold': 0.5 });
  await lab.getByText('The low threshold must not be over the high one.').waitFor();
  await run({ 'High threshold': 0.7, 'Photos to insert': 25 });
  await expect.poll(async () => (await cellsOf('Constant threshold 0.6'))[0]).toBe('25');
});

test('stops Eq. 1’s larger lattice at the node limit, with the curve so far', async () => {
  await lab.getByLabel('Labels').selectOption({ index: 1 });
  await run({ 'Low threshold': 0.2, 'High threshold': 0.4, 'Photos to insert': PHOTOS, 'Node limit': 500 });
  await lab
    .getByRole('alert')
    .getByText(/^Constant threshold 0\.3 stopped after \d+ photos.* 500 nodes\.$/)
    .waitFor();
  const [photos, nodes, , , , labels] = (await cellsOf('Constant threshold 0.3')).map(Number);
  expect(photos).toBeLessThan(PHOTOS);
  expect(nodes).toBeLessThanOrEqual(500);
  expect(labels).toBeGreaterThan(15);
  await finished();
});

test('Cancel ends the worker, and a new run starts afresh', async () => {
  // The next worker never hears of its job, so the run can't end before the click.
  await page.evaluate(() => {
    const Real = Worker;
    window.Worker = class extends Real {
      postMessage() {
        window.Worker = Real;
      }
    };
  });
  const [worker] = await Promise.all([page.waitForEvent('worker'), run({ 'Node limit': 100_000 })]);
  await lab.getByRole('progressbar').waitFor();
  await Promise.all([worker.waitForEvent('close'), lab.getByRole('button', { name: 'Cancel' }).click()]);
  await lab.getByText('Cancelled.').waitFor();
  await run({});
  await expect.poll(async () => (await cellsOf('Constant threshold 0.3'))[0]).toBe(String(PHOTOS));
});

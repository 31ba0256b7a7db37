// Searches run in workers.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { until, Visitor } from './visitor.js';

const HALL = { 'hall.cwpack': 'chipwright pack 1\nruleset: ms\nlevel: Hall\npassword: HALL\nmap: @.c.SE\n' };
// Too many states for any route to be proved the fastest.
const BLOCKS = { 'blocks.cwpack': 'chipwright pack 1\nlevel: Blocks\nmap:\n  @.......c\n  .a.a.a.a.\n  c.a.a.a.c\n  .a.a.a.a.\n  c.a.c.a.c\n  ########S\n  ########E\nlegend: a = block\n' };

const you = await Visitor.arrive();
const { page } = you;
after(() => you.leave());

// Opens a level, and from then on notes what each worker posts. With `hold`, a worker gets its terms only once the tab is hidden.
async function open(files, { hold = false, settings } = {}) {
  await you.startAfresh({ settings });
  await you.drop(files);
  await you.stored(Object.keys(files)[0]);
  await page.evaluate(hold => {
    window.posted = [];
    window.Worker = class extends Worker {
      constructor(address, options) {
        super(address, options);
        this.addEventListener('message', ({ data }) => posted.push(`${options.name} ${data}`));
      }

      postMessage(terms) {
        if (hold) document.addEventListener('visibilitychange', () => super.postMessage(terms), { once: true });
        else super.postMessage(terms);
      }
    };
  }, hold);
}

const heard = pattern => until(pattern, async () => (await page.evaluate(() => posted)).find(text => pattern.test(text)));

test('a hint, the editor\'s evidence and its check of a pack come from workers', async () => {
  await open(HALL);
  await you.press('h');
  await heard(/^hint \{"Done":.*"moves":\[\{/);
  await you.frames(12);
  await you.look('hint');
  await you.press('x');
  await heard(/^level analysis \{"Done":.*"the solver"/);
  await you.press('Control+e');
  await heard(/^pack check \{"Done":\[\{"problems"/);
});

test('a search goes on in a hidden tab, and its result is saved there', async () => {
  await open(HALL, { hold: true });
  await you.press('b', 'f');
  const other = await you.newTab();
  await other.bringToFront();
  await you.stored('Machine-made');
  assert.ok(await page.evaluate(() => document.hidden));
  await other.close();
  await page.bringToFront();
});

test('closing the page keeps the best of a running search', async () => {
  await open(BLOCKS, { settings: { search: { seconds: 3600 } } });
  await you.press('b', 'f');
  await heard(/^search \{"Best"/);
  await you.reload();
  await you.stored('Best found');
});

test('the page searches by itself if it can start no worker', async () => {
  await open(HALL);
  await page.evaluate(() => delete window.Worker);
  await you.press('b', 'f');
  await you.stored('Machine-made');
});

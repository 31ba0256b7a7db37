// A benchmark, not a test: frames with a search running, against frames with none. Run it as `crates/web/test/run --frames`.
import { until, Visitor } from './visitor.js';

const [ROUNDS, FRAMES] = [9, 40];
// Too many states for any route to be proved the fastest, so the search runs until it is stopped.
const ROWS = ['@..........c', '.a.a.a.a.a..', 'c.a.a.a.a.ac', '.a.a.a.a.a..', 'c.a.c.a.c.ac', '###########S', '###########E'];
const LEVEL = `chipwright pack 1\nlevel: Blocks\nmap:\n  ${ROWS.join('\n  ')}\nlegend: a = block\n`;

const you = await Visitor.arrive();
const { page } = you;
await page.evaluateOnNewDocument(() => {
  window.news = 0;
  window.Worker = class extends Worker {
    constructor(...parts) {
      super(...parts);
      this.addEventListener('message', () => news++);
    }
  };
});
await you.startAfresh({ settings: { search: { seconds: 3600 } } });
await you.drop({ 'blocks.cwpack': LEVEL });
await you.stored('blocks.cwpack');
await you.press('b');

// The CPU time of the page's own thread, in milliseconds. Unlike the clock, it does not count waiting for a core.
const session = await page.createCDPSession();
await session.send('Performance.enable', { timeDomain: 'threadTicks' });
const cpuTime = async () => 1000 * (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'ThreadTime').value;

// Moves the pointer on every frame, so that each is drawn.
const draw = () => page.evaluate(async count => {
  const frames = [];
  for (let last = await new Promise(requestAnimationFrame); frames.length < count; ) {
    document.getElementById('app').dispatchEvent(new MouseEvent('mousemove', { clientX: 400 + frames.length % 2, clientY: 4, bubbles: true }));
    const now = await new Promise(requestAnimationFrame);
    frames.push(now - last);
    last = now;
  }
  return frames;
}, FRAMES);

async function measure() {
  const [before, intervals, after] = [await cpuTime(), await draw(), await cpuTime()];
  return intervals.map(interval => ({ interval, CPU: (after - before) / FRAMES }));
}

async function whileSearching(hasWorker) {
  await page.evaluate(() => (news = 0));
  await you.press('Shift+F');
  if (hasWorker) await until('the search to begin', () => page.evaluate(() => news > 0));
  const frames = await measure();
  await you.press('Shift+Escape');
  return frames;
}

// Rounds take turns, so that whatever else the machine is doing falls on all alike.
const runs = { 'no search': [], 'its panel alone': [], 'search in a worker': [], 'search in the page': [] };
await whileSearching(true);
for (let round = 0; round < ROUNDS; round++) {
  runs['no search'].push(...await measure());
  runs['search in a worker'].push(...await whileSearching(true));
  // A worker that does nothing leaves only the cost of showing a search.
  await page.evaluate(() => void ([window.kept, window.Worker] = [Worker, class { postMessage() {} terminate() {} }]));
  runs['its panel alone'].push(...await whileSearching(false));
  await page.evaluate(() => delete window.Worker);
  runs['search in the page'].push(...await whileSearching(false));
  await page.evaluate(() => void (window.Worker = kept));
}
await you.leave();

const median = (frames, field) => frames.map(frame => frame[field]).sort((a, b) => a - b)[frames.length >> 1];
const row = frames => Object.fromEntries(['CPU', 'interval'].flatMap(field => [
  [`${field}, ms`, Number(median(frames, field).toFixed(1))],
  [`${field}, ratio`, Number((median(frames, field) / median(runs['no search'], field)).toFixed(2))],
]));
console.log(`The median of ${ROUNDS * FRAMES} frames of the workbench:`);
console.table(Object.fromEntries(Object.entries(runs).map(([name, frames]) => [name, row(frames)])));

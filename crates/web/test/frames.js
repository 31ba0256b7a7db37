// A benchmark, not a test: frames with a search running, against frames with none. Run it as `crates/web/test/run --frames`.
import { until, Visitor } from './visitor.js';

const [ROUNDS, FRAMES] = [6, 60];
// Too many states for any route to be proved the fastest, so the search runs until it is stopped.
const ROWS = ['@..........c', '.a.a.a.a.a..', 'c.a.a.a.a.ac', '.a.a.a.a.a..', 'c.a.c.a.c.ac', '###########S', '###########E'];
const LEVEL = `chipwright pack 1\nlevel: Blocks\nmap:\n  ${ROWS.join('\n  ')}\nlegend: a = block\n`;

const you = await Visitor.arrive();
const { page } = you;
await page.evaluateOnNewDocument(() => {
  // The app does all of a frame's work in these callbacks.
  const request = requestAnimationFrame;
  window.busy = 0;
  window.requestAnimationFrame = callback => request(time => {
    const began = performance.now();
    callback(time);
    busy += performance.now() - began;
  });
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

// Moves the pointer on every frame, so that each is drawn.
const measure = () => page.evaluate(async count => {
  const frames = [];
  for (let last = await new Promise(requestAnimationFrame); frames.length < count; ) {
    busy = 0;
    document.getElementById('app').dispatchEvent(new MouseEvent('mousemove', { clientX: 400 + frames.length % 2, clientY: 4, bubbles: true }));
    const now = await new Promise(requestAnimationFrame);
    frames.push({ work: busy, interval: now - last });
    last = now;
  }
  return frames;
}, FRAMES);

async function whileSearching(hasWorker) {
  await page.evaluate(() => (news = 0));
  await you.press('Shift+F');
  if (hasWorker) await until('the search to begin', () => page.evaluate(() => news > 0));
  const frames = await measure();
  await you.press('Shift+Escape');
  return frames;
}

// Rounds take turns, so that whatever else the machine is doing falls on all alike.
const runs = { 'no search': [], 'search in a worker': [], 'search in the page': [] };
await whileSearching(true);
for (let round = 0; round < ROUNDS; round++) {
  runs['no search'].push(...await measure());
  runs['search in a worker'].push(...await whileSearching(true));
  await page.evaluate(() => ([window.kept, window.Worker] = [Worker]).length);
  runs['search in the page'].push(...await whileSearching(false));
  await page.evaluate(() => void (window.Worker = kept));
}
await you.leave();

const median = (frames, field) => frames.map(frame => frame[field]).sort((a, b) => a - b)[frames.length >> 1];
const row = frames => Object.fromEntries(['work', 'interval'].flatMap(field => [
  [`${field}, ms`, Number(median(frames, field).toFixed(1))],
  [`${field}, ratio`, Number((median(frames, field) / median(runs['no search'], field)).toFixed(2))],
]));
console.log(`The median of ${ROUNDS * FRAMES} frames of the workbench:`);
console.table(Object.fromEntries(Object.entries(runs).map(([name, frames]) => [name, row(frames)])));

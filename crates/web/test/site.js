// Wins the first lesson by key presses, finds the win after a reload, follows a link to it, opens a file, and searches.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname } from 'node:path';
import { chromium } from 'playwright-core';

const root = new URL('../../../', import.meta.url);
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.wasm': 'application/wasm' };
const ARROWS = { U: 'ArrowUp', D: 'ArrowDown', L: 'ArrowLeft', R: 'ArrowRight' };
const TWS_SIGNATURE = '35339b99';

const server = createServer(async (request, response) => {
  const name = request.url.split('/').pop() || 'index.html';
  const body = await readFile(new URL(`target/site/${name}`, root)).catch(() => null);
  response.writeHead(body ? 200 : 404, { 'content-type': TYPES[extname(name)] ?? 'text/plain' }).end(body);
});
await new Promise(listening => server.listen(0, '127.0.0.1', listening));
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ['--disable-quic', '--no-first-run', '--disable-background-networking', '--disable-component-update', '--disable-sync'],
});

try {
  const context = await browser.newContext({ viewport: { width: 800, height: 560 }, permissions: ['clipboard-read', 'clipboard-write'] });
  const page = await context.newPage();
  page.setDefaultTimeout(180_000);
  const errors = [];
  page.on('pageerror', error => errors.push(error));

  const frame = () => page.evaluate(() => new Promise(drawn => requestAnimationFrame(() => requestAnimationFrame(drawn))));
  const started = async () => {
    await page.waitForSelector('#splash', { state: 'detached' });
    await frame();
  };
  const press = async (...keys) => {
    for (const key of keys) {
      await page.keyboard.press(key);
      await frame();
    }
  };
  const saved = async () => {
    const [download] = await Promise.all([page.waitForEvent('download'), press('Control+s')]);
    return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
  };
  const stored = part => page.waitForFunction(part => Object.entries(localStorage).join().includes(part), part);

  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  await started();
  // Step mode queues the keys, so the route does not depend on how fast the page draws.
  await press('t');
  const lessons = await readFile(new URL('packs/lessons.cwpack', root), 'utf8');
  const route = lessons.match(/^solution lynx:(.*(?:\n .*)*)/m)[1];
  for (const [, count, letter] of route.matchAll(/(\d*)([UDLR])/g)) {
    for (let step = 0; step < (count || 1); step++) await page.keyboard.press(ARROWS[letter]);
  }
  await stored('chipwright/wins/');
  console.log('won the first lesson');

  await page.reload();
  await started();
  await press('Control+l');
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await press('s');
  const tws = await saved();
  assert.equal(tws.name, 'lessons.tws');
  assert.equal(tws.bytes.toString('hex', 0, 4), TWS_SIGNATURE);
  console.log('found the win after a reload, and downloaded it');

  await page.evaluate(() => localStorage.clear());
  await page.goto('about:blank');
  await page.goto(link);
  await started();
  await press('b');
  assert.match((await saved()).bytes.toString(), /Keys to the Workshop[^]*solution lynx.*:\s+\d*[UDLR]/);
  console.log(`followed a link of ${link.length} characters to the level and its replay`);

  // Listening for the dialog takes a moment to begin.
  const chooser = page.waitForEvent('filechooser');
  await frame();
  await press('Control+o');
  await (await chooser).setFiles({ name: 'chosen.cwpack', mimeType: 'text/plain', buffer: Buffer.from('chipwright pack 1\nlevel: Chosen\nmap: @.E\n') });
  await stored('chosen.cwpack');
  console.log('opened a chosen file');

  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(['chipwright pack 1\nlevel: Dropped\nmap: @E\n'], 'dropped.cwpack'));
    document.getElementById('app').dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
  });
  await stored('dropped.cwpack');
  await press('ArrowRight');
  await stored('"title": "Dropped"');
  console.log('opened a dropped file, and won it');

  await press('b', 'Home', 'Escape', 'f');
  await stored('Machine-made');
  console.log('finished a route by search');

  const downloads = [];
  page.on('download', download => downloads.push(download));
  await press('x', 'F6', 'ArrowRight');
  await stored('unsaved-edits');
  await press('Escape', 'Control+s');
  const second = page.waitForEvent('download', () => downloads.length === 2);
  await press('Enter');
  await second;
  assert.deepEqual(downloads.map(download => download.suggestedFilename()), ['dropped.dat', 'dropped.cwroute']);
  assert.equal((await readFile(await downloads[0].path())).toString('hex', 0, 2), 'acaa');
  console.log('playtested it in the editor, and saved it as a DAT and its routes');

  if (process.env.SCREENSHOT) await page.screenshot({ path: process.env.SCREENSHOT });
  assert.deepEqual(errors, []);
} finally {
  await browser.close();
  server.close();
}

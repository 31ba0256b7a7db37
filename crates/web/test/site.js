// Whatever depends on a real browser. The rest of the interface is tested in crates/app and crates/editor.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { after, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { root } from './servers.js';
import { until, Visitor } from './visitor.js';

const ARROWS = { U: 'ArrowUp', D: 'ArrowDown', L: 'ArrowLeft', R: 'ArrowRight' };
const TWS_SIGNATURE = '35339b99';
const ROOM = 'chipwright pack 1\nlevel: Room\npassword: ROOM\nfill: floor\nmap: @c#E\n';

const you = await Visitor.arrive();
const { page } = you;
after(() => you.leave());

async function edit(files, settings) {
  await you.startAfresh({ settings });
  await you.drop(files);
  await you.stored(Object.keys(files).at(-1));
  await you.press('x');
}

test('a win outlasts a reload, is downloaded, and goes into a link', async () => {
  await you.startAfresh();
  // Step mode queues the keys, so the route does not depend on how fast the page draws.
  await you.press('t');
  const lessons = await readFile(new URL('crates/library/packs/lessons.cwpack', root), 'utf8');
  const route = lessons.match(/^solution lynx:(.*(?:\n .*)*)/m)[1];
  for (const [, count, letter] of route.matchAll(/(\d*)([UDLR])/g)) {
    for (let step = 0; step < (count || 1); step++) await page.keyboard.press(ARROWS[letter]);
  }
  await you.stored('wins/');

  await you.reload();
  await you.press('Control+l');
  const link = await you.clipboard();
  const tws = await you.download('s', 'Control+s');
  assert.deepEqual([tws.name, tws.bytes.toString('hex', 0, 4)], ['lessons.dat-lynx.dac.tws', TWS_SIGNATURE]);

  await you.startAfresh({ address: link });
  assert.match((await you.download('b', 'Control+s')).text, /Keys to the Workshop[^]*solution lynx.*:\s+\d*[UDLR]/);
});

test('a chosen file opens, a dropped one is won, and a search finishes its route', async () => {
  await you.startAfresh();
  // Under automation Firefox cancels its file dialog at once, so the file goes straight to the field that asks for it.
  await page.evaluate(() => {
    HTMLInputElement.prototype.click = function () { window.field = this; };
  });
  await you.press('Control+o');
  const field = await page.waitForFunction(() => window.field);
  await field.asElement().uploadFile(fileURLToPath(new URL('crates/app-core/tests/edition-1/mechanics.cwpack', root)));
  await you.stored('mechanics.cwpack');

  await you.drop({ 'dropped.cwpack': 'chipwright pack 1\nlevel: Dropped\nmap: @E\n' });
  await you.stored('dropped.cwpack');
  await you.press('ArrowRight');
  await you.stored('"title": "Dropped"');
  await you.press('b', 'Home', 'Escape', 'f');
  await you.stored('Machine-made');
});

test('Ctrl+X and Ctrl+V give the cells back, and a copied level comes without them', async () => {
  await edit({ 'room.cwpack': ROOM }, { keys: { 'Editing.CopyLevel': ['F2'] } });
  const before = (await you.saveAs('room.cwpack')).text;
  await you.press('Control+a', 'Control+x');
  assert.doesNotMatch((await you.download('Control+s')).text, /@c#E/);
  assert.equal((await you.download('Control+v', 'Control+s')).text, before);

  await you.press('Control+a', 'Delete', 'Control+c', 'Control+z', 'F2');
  const both = await you.download('Control+v', 'Control+s');
  assert.equal(both.text.match(/@c#E/g).length, 2);
});

test('a save takes a name, remembers it, is one download, and leaves a copy behind', async () => {
  await edit({ 'room.cwpack': 'chipwright pack 1\nlevel: Room\npassword: ROOM\nmap: @E\n' });
  const dat = await you.saveAs('mine.dat');
  assert.deepEqual([dat.name, dat.bytes.toString('hex', 0, 2)], ['mine.dat', 'acaa']);
  await you.press('F6', 'ArrowRight');
  await you.stored('solution ms');
  const zip = await you.download('Escape', 'Control+s');
  assert.equal(zip.name, 'mine.zip');
  assert.match(zip.text, /mine\.dat[^]*mine\.cwroute/);
  await until('the copy', async () => /mine\.dat[^]*solution ms/.test((await you.store())['unsaved-edits.json']));

  await edit({ 'mine.zip': zip.bytes });
  assert.match((await you.saveAs('again.cwpack')).text, /level: Room[^]*solution ms/);
});

test('a CCX brings its story when it is dropped with its DAT, or after it', async () => {
  const ccx = name => `<levelset><level number="1" author="${name}"><epilogue><page>The end.</page></epilogue></level></levelset>`;
  await edit({ 'room.cwpack': ROOM });
  const { bytes } = await you.saveAs('room.dat');
  await edit({ 'room.ccx': ccx('Ann'), 'room.dat': bytes });
  assert.match((await you.saveAs('room.cwpack')).text, /Ann[^]*The end\./);
  await you.drop({ 'room.ccx': ccx('Bea') });
  assert.match((await you.download('Control+s')).text, /Bea/);
});

test('a link that the browser refuses to copy is shown', async () => {
  await you.startAfresh();
  await page.evaluate(() => {
    navigator.clipboard.writeText = () => Promise.reject(new DOMException('Denied', 'NotAllowedError'));
  });
  await you.press('Control+l');
  const field = await page.waitForSelector('dialog[open] textarea');
  await you.press('Control+c');
  await page.click('dialog button');
  const link = await field.evaluate(field => field.value);
  assert.ok(link.startsWith(`${you.address}#level1=`));
  assert.equal(await you.clipboard(), link);
});

test('our keys do not also work the browser, and the clipboard keys still do', async () => {
  await you.startAfresh();
  await page.evaluate(() => {
    window.kept = [];
    addEventListener('keydown', event => event.defaultPrevented || kept.push(event.key), { capture: true });
  });
  await you.press('Shift+Escape', 'F9', 'F10', 'F1', 'Control+y', 'Control+Shift+Digit1', 'Control+c');
  const kept = await page.evaluate(() => kept.filter(key => key !== 'Shift' && key !== 'Control'));
  assert.deepEqual(kept, ['c']);
});

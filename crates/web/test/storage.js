// The store in IndexedDB: what version 0.1 left, two tabs, and a browser that refuses.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { after, test } from 'node:test';
import { isChrome, until, Visitor } from './visitor.js';

const STEP = { 'step.cwpack': 'chipwright pack 1\nruleset: ms\nlevel: Step\npassword: STEP\nmap: @E\n' };

const you = await Visitor.arrive();
after(() => you.leave());

const local = () => you.page.evaluate(() => Object.keys(localStorage));
const wins = async () => Object.entries(await you.store()).filter(([name]) => name.startsWith('wins/')).join();

async function openStep(visitor) {
  await visitor.drop(STEP);
  await visitor.stored('step.cwpack');
}

test('a profile that version 0.1 wrote opens whole', async () => {
  const released = JSON.parse(await readFile(new URL('local-storage-1.json', import.meta.url)));
  await you.startAfresh({ local: { ...released, 'another-site': 'kept' } });
  await until('local storage to be emptied', async () => (await local()).join() === 'another-site');
  await you.restart();
  const store = await you.store();
  for (const [key, text] of Object.entries(released)) {
    const name = key.replace('chipwright/', '');
    if (name !== 'settings.json') assert.equal(store[name], text, name);
  }
  const [before, now] = [released['chipwright/settings.json'], store['settings.json']].map(text => JSON.parse(text));
  assert.deepEqual([now.volume, now.keys, now.places['room.cwpack']], [before.volume, before.keys, before.places['room.cwpack']]);

  await you.look('unsaved');
  await you.press('Escape');
  // Behind the offer of the editor's unsaved work is the place in the lessons, with its branch and the unfinished attempt.
  assert.match((await you.download('b', 'Control+s')).text, /level 2:[^]*solution lynx.*: \d*[UDLR]/);
  assert.match((await you.download('s', 'Control+s')).name, /lynx.*\.tws$/);
});

test('what an old page writes later is merged in', async () => {
  const released = JSON.parse(await readFile(new URL('local-storage-1.json', import.meta.url)));
  const [key, text] = Object.entries(released).find(([, text]) => text.includes('"title": "Step"'));
  await you.startAfresh({ settings: { volume: 2 } });
  await openStep(you);
  await you.press('F3', 'ArrowRight');
  await you.stored('solution lynx');
  await you.page.evaluate(local => void Object.assign(localStorage, local), { [key]: text, 'chipwright/settings.json': '{"version":1,"volume":9}' });
  await you.reload();
  assert.match(await wins(), /solution lynx[^]*solution ms/);
  assert.equal(JSON.parse((await you.store())['settings.json']).volume, 2);
});

test('two tabs keep both their wins, even if neither has heard from the other', async () => {
  await you.startAfresh();
  const other = await you.inAnotherTab();
  await other.page.evaluateOnNewDocument(() => {
    globalThis.BroadcastChannel = class { postMessage() {} };
  });
  await other.visit();
  await openStep(other);
  await you.page.bringToFront();
  await openStep(you);
  await you.press('ArrowRight');
  await you.stored('solution ms');
  await other.page.bringToFront();
  await other.press('F3', 'ArrowRight');
  await until('both wins', async () => /solution lynx[^]*solution ms/.test(await wins()));
  await other.page.close();
  await you.page.bringToFront();
});

test('a win whose transaction never ends is there after a reload, and the page asks to be kept', async () => {
  await you.startAfresh();
  await you.page.evaluate(() => {
    navigator.storage.persist = async () => (window.hasAsked = true);
  });
  await openStep(you);
  await you.page.evaluate(() => {
    IDBObjectStore.prototype.put = function () { this.transaction.abort(); };
  });
  await you.press('ArrowRight');
  await until('the journal', () => you.page.evaluate(() => Object.values(localStorage).join().includes('wins/')));
  assert.equal(await wins(), '');
  assert.ok(await you.page.evaluate(() => window.hasAsked));
  await you.reload();
  assert.match(await wins(), /"title": "Step"/);
});

test('a full store offers to export the win, and the export brings it back', { skip: !isChrome && 'only Chromium can be given a quota' }, async () => {
  await you.startAfresh();
  await openStep(you);
  // Chromium notes the room that is left when it first opens a database.
  await you.browser.close();
  await you.openBrowser();
  const session = await you.page.createCDPSession();
  const limit = quotaSize => session.send('Storage.overrideQuotaForOrigin', { origin: you.site.origin, quotaSize });
  await limit(1);
  await you.visit();
  await you.page.evaluate(() => {
    for (let size = 1 << 22, count = 0; size >= 1; ) {
      try { localStorage[count++] = 'x'.repeat(size); } catch { size >>= 1; }
    }
  });
  await you.page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (file) {
      if (file.name.startsWith('wins/')) this.transaction.addEventListener('abort', () => (window.isRefused = true));
      return put.call(this, file);
    };
  });
  await you.press('ArrowRight');
  await until('the refusal', () => you.page.evaluate(() => window.isRefused));
  await you.frames(6);
  await you.look('full');
  const file = await you.download('Enter');
  assert.equal(file.name, 'chipwright-wins.zip');
  assert.equal(await wins(), '');

  await limit();
  await you.startAfresh();
  await you.drop({ [file.name]: file.bytes });
  await until('the win', async () => /"title": "Step"[^]*"unaided"/.test(await wins()));
});

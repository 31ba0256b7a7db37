// A person who uses the site in the browser that BROWSER names.
import assert from 'node:assert/strict';
import { mkdir, mkdtemp, readdir, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import puppeteer from 'puppeteer-core';
import { serveSite, serveStandIn } from './servers.js';

export const isChrome = (process.env.BROWSER ?? 'chrome') === 'chrome';
const PATIENCE = Number(process.env.PATIENCE ?? 180_000);

// The first answer that is true. It needs no frames, so it works on a hidden tab.
export async function until(what, question) {
  for (const began = Date.now(); Date.now() < began + PATIENCE; await sleep(100)) {
    const answer = await question();
    if (answer) return answer;
  }
  assert.fail(`still waiting for ${what}`);
}

function launch(downloads, userDataDir) {
  const browser = process.env.BROWSER ?? 'chrome';
  const variable = browser === 'chrome' ? 'CHROMIUM' : 'FIREFOX';
  assert.ok(process.env[variable], `There is no ${variable.toLowerCase()} on PATH. Install it, or set ${variable}.`);
  const options = {
    chrome: {
      args: ['--disable-quic', '--disable-component-update', '--enable-unsafe-swiftshader', ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])],
      downloadBehavior: { policy: 'allow', downloadPath: downloads },
    },
    firefox: {
      extraPrefsFirefox: { 'browser.download.folderList': 2, 'browser.download.dir': downloads, 'browser.download.alwaysOpenPanel': false, 'webgl.force-enabled': true, 'dom.storageManager.prompt.testing': true },
    },
  };
  return puppeteer.launch({ browser, executablePath: process.env[variable], userDataDir, timeout: PATIENCE, protocolTimeout: PATIENCE, ...options[browser] });
}

export class Visitor {
  static async arrive() {
    const visitor = new Visitor();
    [visitor.site, visitor.standIn] = [await serveSite(), await serveStandIn()];
    visitor.address = `${visitor.site.origin}/chipwright/`;
    visitor.folder = await mkdtemp(join(tmpdir(), 'chipwright-visitor-'));
    visitor.downloads = join(visitor.folder, 'downloads');
    await mkdir(visitor.downloads);
    visitor.errors = [];
    await visitor.openBrowser();
    return visitor;
  }

  async openBrowser() {
    this.browser = await launch(this.downloads, join(this.folder, 'profile'));
    this.page = await this.newTab();
  }

  // Every tab is pointed at the stand-in, so that not even the shipped build can reach the real service.
  async newTab() {
    const page = await this.browser.newPage();
    page.setDefaultTimeout(PATIENCE);
    await page.setViewport({ width: 800, height: 560 });
    await page.evaluateOnNewDocument(origin => {
      [globalThis.CHIPWRIGHT_SERVICE, globalThis.CHIPWRIGHT_MIRROR] = [origin, `${origin}/mirror`];
    }, this.standIn.origin);
    page.on('pageerror', error => this.errors.push(error));
    return page;
  }

  // The same person at the same site, in a second tab.
  async inAnotherTab() {
    return Object.assign(Object.create(this), { page: await this.newTab() });
  }

  // Quits the browser, and comes back to the site with the same profile.
  async restart() {
    await this.browser.close();
    await this.openBrowser();
    await this.visit();
  }

  async leave() {
    await this.browser.close();
    for (const server of [this.site, this.standIn]) server.close();
    await rm(this.folder, { recursive: true, maxRetries: 10 });
    assert.deepEqual(this.errors, []);
  }

  async visit(address = this.address) {
    await this.page.goto(address);
    await this.started();
  }

  async reload() {
    await this.page.reload();
    await this.started();
  }

  // Opens the site with nothing stored but what `local` puts in local storage: by default these settings.
  async startAfresh({ settings = {}, address, local = { 'chipwright/settings.json': JSON.stringify({ version: 1, ...settings }) } } = {}) {
    await this.page.goto(`${this.address}blank`);
    await this.page.evaluate(async local => {
      await new Promise(resolve => { indexedDB.deleteDatabase('chipwright').onsuccess = resolve; });
      localStorage.clear();
      Object.assign(localStorage, local);
    }, local);
    await this.visit(address);
  }

  async started() {
    await this.page.waitForFunction(() => document.getElementById('status')?.textContent !== 'Loading…');
    assert.equal(await this.page.evaluate(() => document.getElementById('status')?.textContent), undefined);
    await this.frames();
  }

  async frames(count = 3) {
    await this.page.evaluate(async count => {
      while (count--) await new Promise(requestAnimationFrame);
    }, count);
  }

  // Leaves a screenshot in the folder that SCREENSHOTS names, if it names one.
  async look(name) {
    if (process.env.SCREENSHOTS) await this.page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
  }

  // Presses real keys, such as 'Control+s'.
  async press(...chords) {
    for (const chord of chords) {
      const keys = chord.split('+');
      for (const key of keys) await this.page.keyboard.down(key);
      for (const key of keys.reverse()) await this.page.keyboard.up(key);
      await this.frames();
    }
  }

  async click(x, y) {
    await this.page.mouse.move(x, y);
    await this.frames();
    await this.page.mouse.click(x, y);
    await this.frames(6);
  }

  async type(text) {
    await this.page.keyboard.type(text);
    await this.frames();
  }

  // Drops files, given as { name: text or bytes }.
  async drop(files) {
    await this.page.evaluate(files => {
      const dataTransfer = new DataTransfer();
      for (const [name, bytes] of files) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      document.getElementById('app').dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
    }, Object.entries(files).map(([name, content]) => [name, [...Buffer.from(content)]]));
    await this.frames(12);
  }

  // What IndexedDB holds, as text by name.
  store() {
    return this.page.evaluate(async () => {
      const answer = request => new Promise(resolve => { request.onsuccess = () => resolve(request.result); });
      const database = await answer(indexedDB.open('chipwright'));
      const files = await answer(database.transaction('files').objectStore('files').getAll());
      database.close();
      return Object.fromEntries(files.map(({ name, bytes }) => [name, new TextDecoder().decode(bytes)]));
    });
  }

  stored(part) {
    return until(`${part} to be stored`, async () => Object.entries(await this.store()).join().includes(part));
  }

  hasOfflineCopy() {
    return until('the offline copy', () => this.page.evaluate(() => navigator.serviceWorker.controller !== null));
  }

  // The one file that these keys download.
  async download(...chords) {
    await this.press(...chords);
    return until('a download', async () => {
      const names = await readdir(this.downloads);
      if (names.length === 0 || names.some(name => /^\.|\.(crdownload|part)$/.test(name))) return;
      const path = join(this.downloads, names[0]);
      const bytes = await readFile(path).catch(() => '');
      if (bytes.length === 0) return;
      await this.frames();
      assert.deepEqual(await readdir(this.downloads), [names[0]]);
      await rm(path);
      return { name: names[0], bytes, text: bytes.toString() };
    });
  }

  // Saves the editor's pack under a name.
  async saveAs(name) {
    await this.press('Control+Shift+S', 'Control+a');
    await this.type(name);
    return this.download('Enter');
  }

  // What a real paste into the page gives.
  async clipboard() {
    await this.page.evaluate(() => document.getElementById('copy').show());
    await this.page.evaluate(() => document.getElementById('copy').appendChild(document.createElement('input')).focus());
    await this.press('Control+v');
    return this.page.evaluate(() => {
      const field = document.querySelector('#copy input');
      field.remove();
      document.getElementById('copy').close();
      document.getElementById('app').focus();
      return field.value;
    });
  }
}

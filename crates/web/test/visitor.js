// The site on a loopback server, and a person who uses it in the browser that BROWSER names.
import assert from 'node:assert/strict';
import { mkdtemp, readdir, readFile, rm } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { extname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import puppeteer from 'puppeteer-core';

export const root = new URL('../../../', import.meta.url);
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.wasm': 'application/wasm' };
const PATIENCE = Number(process.env.PATIENCE ?? 180_000);

function launch(downloads) {
  const browser = process.env.BROWSER ?? 'chrome';
  const variable = browser === 'chrome' ? 'CHROMIUM' : 'FIREFOX';
  assert.ok(process.env[variable], `There is no ${variable.toLowerCase()} on PATH. Install it, or set ${variable}.`);
  const options = {
    chrome: {
      args: ['--disable-quic', '--disable-component-update', '--enable-unsafe-swiftshader', ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])],
      downloadBehavior: { policy: 'allow', downloadPath: downloads },
    },
    firefox: {
      extraPrefsFirefox: { 'browser.download.folderList': 2, 'browser.download.dir': downloads, 'browser.download.alwaysOpenPanel': false, 'webgl.force-enabled': true },
    },
  };
  return puppeteer.launch({ browser, executablePath: process.env[variable], timeout: PATIENCE, protocolTimeout: PATIENCE, ...options[browser] });
}

export class Visitor {
  static async arrive() {
    const visitor = new Visitor();
    visitor.server = createServer(async (request, response) => {
      const name = request.url.split('/').pop() || 'index.html';
      const body = name === 'blank' ? name : await readFile(new URL(`target/site/${name}`, root)).catch(() => null);
      response.writeHead(body ? 200 : 404, { 'content-type': TYPES[extname(name)] ?? 'text/plain' }).end(body);
    });
    await new Promise(listening => visitor.server.listen(0, '127.0.0.1', listening).unref());
    visitor.address = `http://127.0.0.1:${visitor.server.address().port}/`;
    visitor.downloads = await mkdtemp(join(tmpdir(), 'chipwright-downloads-'));
    visitor.browser = await launch(visitor.downloads);
    visitor.page = await visitor.browser.newPage();
    visitor.page.setDefaultTimeout(PATIENCE);
    await visitor.page.setViewport({ width: 800, height: 560 });
    visitor.errors = [];
    visitor.page.on('pageerror', error => visitor.errors.push(error));
    return visitor;
  }

  async leave() {
    await this.browser.close();
    this.server.close();
    await rm(this.downloads, { recursive: true });
    assert.deepEqual(this.errors, []);
  }

  // Opens the site with nothing in its storage but these settings.
  async startAfresh({ settings = {}, address = this.address } = {}) {
    await this.page.goto(`${this.address}blank`);
    await this.page.evaluate(stored => {
      localStorage.clear();
      localStorage['chipwright/settings.json'] = stored;
    }, JSON.stringify({ version: 1, ...settings }));
    await this.page.goto(address);
    await this.started();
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

  // Presses real keys, such as 'Control+s'.
  async press(...chords) {
    for (const chord of chords) {
      const keys = chord.split('+');
      for (const key of keys) await this.page.keyboard.down(key);
      for (const key of keys.reverse()) await this.page.keyboard.up(key);
      await this.frames();
    }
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

  stored(part) {
    return this.page.waitForFunction(part => Object.entries(localStorage).join().includes(part), {}, part);
  }

  // The one file that these keys download.
  async download(...chords) {
    await this.press(...chords);
    for (const began = Date.now(); Date.now() < began + PATIENCE; await sleep(100)) {
      const names = await readdir(this.downloads);
      if (names.length === 0 || names.some(name => /^\.|\.(crdownload|part)$/.test(name))) continue;
      const path = join(this.downloads, names[0]);
      const bytes = await readFile(path).catch(() => '');
      if (bytes.length === 0) continue;
      await this.frames();
      assert.deepEqual(await readdir(this.downloads), [names[0]]);
      await rm(path);
      return { name: names[0], bytes, text: bytes.toString() };
    }
    assert.fail('nothing was downloaded');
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

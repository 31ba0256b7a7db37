// The site as an app: installing it, using it with no network, and getting a new version.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { isChrome, until, Visitor } from './visitor.js';

const you = await Visitor.arrive();
after(() => you.leave());

const program = () => you.page.evaluate(() => document.querySelector('script').textContent.match(/app-\w+/)[0]);

test('the browser offers to install it', { skip: !isChrome && 'only Chromium can be asked' }, async () => {
  await you.startAfresh();
  const session = await you.page.createCDPSession();
  assert.deepEqual((await session.send('Page.getInstallabilityErrors')).installabilityErrors, []);
});

test('a new version is offered, and runs after a reload with no network', async () => {
  await you.startAfresh();
  await you.hasOfflineCopy();
  const old = await program();
  assert.ok(await you.page.$('#update[hidden]'));
  you.site.edition = 'next';
  // A check that is asked for while another is under way shares its answer.
  const button = await until('the offer', async () => {
    await you.page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
    return you.page.$('#update:not([hidden]) .reload');
  });
  await you.look('update');

  you.site.isOff = true;
  await Promise.all([you.page.waitForNavigation(), button.click()]);
  await you.started();
  assert.equal(await program(), `${old}next`);
  assert.ok(await you.page.$('#update[hidden]'));
  await you.press('b', 'f');
  await you.stored('Machine-made');
  you.site.isOff = false;
});

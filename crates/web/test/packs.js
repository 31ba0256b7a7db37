// The community's packs and records, from the stand-in, and what the page remembers.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { Visitor } from './visitor.js';

// Where the buttons are in a window of the visitor's size.
const [GET_PACKS, GET_CCLP1, BACKUP, SAVE] = [[505, 24], [66, 312], [245, 110], [645, 155]];

const you = await Visitor.arrive();
after(() => you.leave());

// The level that is open, as the workbench names it in a route file.
const openLevel = async () => (await you.download('b', 'Control+s')).text;

test('a new visitor gets a pack and wins, and after a restart with no network has the win and its gap', async () => {
  await you.startAfresh({ local: {} });
  await you.hasOfflineCopy();
  await you.click(...GET_PACKS);
  await you.look('packs');
  assert.deepEqual(you.standIn.asked, []);
  await you.click(...GET_CCLP1);
  await you.stored('records.json');
  await you.frames();
  // The key is held, so the time does not depend on how fast the page draws.
  await you.page.keyboard.down('ArrowRight');
  await you.stored('"title": "Corridor"');
  await you.page.keyboard.up('ArrowRight');
  await you.look('won');

  you.site.isOff = you.standIn.isOff = true;
  await you.restart();
  await you.look('back');
  await you.press('s', 'Control+e');
  await you.look('levels');
  assert.equal(await you.clipboard(), '#1 (Corridor): 100s (b)');
  you.site.isOff = you.standIn.isOff = false;
});

test('a backup takes a file that was opened, and its win, to another browser', async () => {
  await you.startAfresh();
  await you.drop({ 'step.cwpack': 'chipwright pack 1\nlevel: Step\nmap: @E\n' });
  await you.stored('step.cwpack');
  await you.press('ArrowRight');
  await you.stored('wins/');
  await you.press('Control+Comma');
  await you.click(...BACKUP);
  await you.look('backup');
  await you.click(...SAVE);
  const file = await you.download();
  await you.startAfresh();
  await you.drop({ [file.name]: file.bytes });
  await you.stored('wins/');
  await you.reload();
  assert.match(await openLevel(), /Step[^]*solution ms/);
});

test('a link is followed once', async () => {
  await you.startAfresh();
  await you.press('Control+l');
  await you.startAfresh({ address: await you.clipboard() });
  await you.drop({ 'later.cwpack': 'chipwright pack 1\nlevel: Later\nmap: @E\nsolution ms: R\n' });
  await you.stored('later.cwpack');
  await you.reload();
  assert.match(await openLevel(), /Later/);
});

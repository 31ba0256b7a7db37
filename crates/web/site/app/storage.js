// The store, in IndexedDB. The app reads and writes at once, which IndexedDB cannot, so reads come from a copy in memory
// and a text is first put in a journal in local storage. That keeps it if the page closes before its transaction ends.

const JOURNAL = 'chipwright-journal-1/';
// Where version 0.1 kept its documents.
const EARLIER = 'chipwright/';
const FILES = 'files';

/**
 * @typedef {[key: string, value: string]} Entry  A pair in local storage.
 * @typedef {{ name: string, bytes?: Uint8Array, revision: string }} Stored  A removal has no bytes.
 * @typedef {object} Pending
 * @property {(string | undefined)[]} bases  The revisions that it was made from, which it may replace.
 * @property {Entry[]} entries  What to remove once it is in the database.
 * @property {Change | null} [fallback]  If it is not in the journal: the last change that is, or null.
 * @typedef {Stored & Pending} Change
 */

/** @type {Map<string, Stored>} What the database holds. */
const stored = new Map();
/** @type {Map<string, Change>} What it does not hold yet. */
const changes = new Map();
/** @type {[name: string, error: unknown][]} */
const failures = [];
let database, otherTabs, merge, wake, hasAskedToPersist;

const encode = text => new TextEncoder().encode(text);
const newRevision = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
const isJournaled = change => change.fallback === undefined;
const answer = request => new Promise((resolve, reject) => {
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

// Reads the whole store, and takes in what local storage holds. Rejects if there is only the journal to work with.
/** @type {(merge: (name: string, ours: Uint8Array, theirs: Uint8Array) => Uint8Array) => Promise<void>} */
export async function open(mergeDocuments) {
  merge = mergeDocuments;
  try {
    const request = indexedDB.open('chipwright', 1);
    request.onupgradeneeded = () => request.result.createObjectStore(FILES, { keyPath: 'name' });
    const opened = await answer(request);
    opened.onversionchange = () => opened.close();
    const files = () => opened.transaction(FILES).objectStore(FILES);
    otherTabs = new BroadcastChannel('chipwright-store');
    otherTabs.onmessage = async ({ data: name }) => note(name, await answer(files().get(name)));
    for (const file of await answer(files().getAll())) note(file.name, file);
    database = opened;
  } finally {
    for (const entry of localEntries()) adopt(entry);
  }
  await Promise.all([...changes.values()].map(commit));
}

// The callback is told whenever a change that was not safe has been saved or lost.
/** @type {(callback: () => void) => void} */
export function whenSettled(callback) {
  wake = callback;
}

/** @type {(name: string) => Uint8Array | undefined} */
export function read(name) {
  return (changes.get(name) ?? stored.get(name))?.bytes;
}

/** @type {() => string[]} */
export function names() {
  return [...new Set([...stored.keys(), ...changes.keys()])].filter(read);
}

/** @type {(name: string, text: string) => void} */
export function writeText(name, text) {
  write(name, encode(text), { text });
}

/** @type {(name: string, bytes: Uint8Array) => void} */
export function writeBytes(name, bytes) {
  // The bytes given are a view of the app's memory.
  write(name, bytes.slice());
}

/** @type {(name: string) => void} */
export function remove(name) {
  write(name, undefined, {});
}

/** @type {() => boolean} */
export function isWriting() {
  return [...changes.values()].some(change => !isJournaled(change));
}

// The oldest change that was accepted and then lost, as [name, error].
/** @type {() => [string, unknown] | undefined} */
export function takeFailure() {
  return failures.shift();
}

/** @type {(name: string, file?: Stored) => void} */
function note(name, file) {
  if (file) stored.set(name, file);
  else stored.delete(name);
}

/** @type {() => Entry[]} */
function localEntries() {
  try {
    return Object.entries(localStorage);
  } catch {
    return [];
  }
}

/** @type {(entries: Entry[]) => void} */
function forget(entries) {
  for (const [key, value] of entries) {
    if (localStorage.getItem(key) === value) localStorage.removeItem(key);
  }
}

// Takes over a change from any tab's journal, or a document of version 0.1.
/** @type {(entry: Entry) => void} */
function adopt(entry) {
  const [key, value] = entry;
  const isEarlier = key.startsWith(EARLIER);
  let found;
  if (isEarlier) {
    found = { name: key.slice(EARLIER.length), text: value, revision: newRevision(), bases: [] };
  } else if (key.startsWith(JOURNAL)) {
    try { found = JSON.parse(value); } catch { /* It is left where it is. */ }
  }
  if (typeof found?.name !== 'string' || !Array.isArray(found.bases)) return;
  const { name, text } = found;
  const before = changes.get(name);
  const change = { ...found, bytes: text === undefined ? undefined : encode(text) };
  // An old page that is still open writes as if its documents were the only ones, so its choices count for less.
  const file = reconcile(change, before ?? stored.get(name), isEarlier);
  changes.set(name, { ...file, bases: [stored.get(name)?.revision], entries: [entry, ...before?.entries ?? []] });
}

// What to keep of a change, where another tab may have written `current` since the change was made.
/** @type {(change: Change, current?: Stored, yields?: boolean) => Stored} */
function reconcile({ name, bytes, revision, bases }, current, yields = false) {
  if (!current?.bytes || [revision, ...bases].includes(current.revision)) return { name, bytes, revision };
  if (!bytes) return { name, bytes: current.bytes, revision: current.revision };
  const [ours, theirs] = yields ? [current.bytes, bytes] : [bytes, current.bytes];
  return { name, bytes: merge(name, ours, theirs), revision: newRevision() };
}

/** @type {(name: string, bytes?: Uint8Array, forJournal?: { text?: string }) => void} */
function write(name, bytes, forJournal) {
  const before = changes.get(name);
  const [revision, bases] = [newRevision(), before ? [before.revision, ...before.bases.slice(-4)] : [stored.get(name)?.revision]];
  const change = { name, bytes, revision, bases, entries: before?.entries ?? [] };
  try {
    if (!forJournal) throw new Error('Only texts go in the journal.');
    const entry = [JOURNAL + revision, JSON.stringify({ name, revision, bases, ...forJournal })];
    localStorage.setItem(...entry);
    forget(change.entries);
    change.entries = [entry];
  } catch (error) {
    if (!database) throw error;
    change.fallback = before && isJournaled(before) ? before : before?.fallback ?? null;
  }
  changes.set(name, change);
  if (database) commit(change);
  // Firefox asks the user, so this waits until there is something to lose.
  if (!hasAskedToPersist && bytes && (!forJournal || /^(wins|branches|unsaved)/.test(name))) {
    hasAskedToPersist = true;
    navigator.storage?.persist?.().catch(() => {});
  }
}

// One transaction for each change, so that a pack that does not fit takes no win down with it.
/** @type {(change: Change) => Promise<void>} */
async function commit(change) {
  const { name } = change;
  let file;
  try {
    const transaction = database.transaction(FILES, 'readwrite', { durability: 'strict' });
    const files = transaction.objectStore(FILES);
    files.get(name).onsuccess = ({ target }) => {
      file = reconcile(change, target.result);
      if (file.bytes) files.put(file);
      else files.delete(name);
    };
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
  } catch (error) {
    // What is in the journal is safe, and is tried again at the next start. A later change includes this one.
    if (isJournaled(change) || changes.get(name) !== change) return;
    if (change.fallback) changes.set(name, change.fallback);
    else changes.delete(name);
    failures.push([name, error]);
    return wake?.();
  }
  note(name, file.bytes && file);
  otherTabs.postMessage(name);
  if (changes.get(name) === change) {
    changes.delete(name);
    forget(change.entries);
  }
  if (!isJournaled(change)) wake?.();
}

// Keeps a copy of the site, so that it starts with no network. The build fills in the folder's name and its files. The name
// changes with the contents, so this file changes too, which is how a browser learns of a new version.
const FOLDER = '%FOLDER%';
const FILES = './ %FILES%'.split(' ');

const { scope } = registration;
const cacheName = `${scope} ${FOLDER}`;

addEventListener('install', event => event.waitUntil((async () => {
  const responses = await Promise.all(FILES.map(async file => {
    const response = await fetch(file, { cache: 'no-cache' });
    if (!response.ok) throw new Error(`${file}: ${response.status}`);
    return new Response(await response.blob(), { headers: { 'content-type': response.headers.get('content-type') } });
  }));
  // A server that is half way through an upload is asked again at the next visit.
  if (!(await responses[0].clone().text()).includes(FOLDER)) throw new Error('The page is of another version.');
  await caches.delete(cacheName);
  const cache = await caches.open(cacheName);
  await Promise.all(FILES.map((file, index) => cache.put(file, responses[index])));
  await skipWaiting();
})()));

// The version before is kept too, for tabs that are still running it to start their workers from.
addEventListener('activate', event => event.waitUntil((async () => {
  const older = (await caches.keys()).filter(name => name.startsWith(`${scope} `) && name !== cacheName);
  await Promise.all(older.slice(0, -1).map(name => caches.delete(name)));
  await clients.claim();
})()));

addEventListener('message', event => event.source.postMessage(FOLDER));

addEventListener('fetch', event => {
  const address = event.request.url.split(/[?#]/)[0];
  const file = address.startsWith(scope) && address.slice(scope.length).replace(/^(index\.html)?$/, './');
  if (!file || event.request.method !== 'GET' || !(FILES.includes(file) || file.startsWith('app-'))) return;
  event.respondWith((async () => await caches.match(file, { cacheName }) ?? await caches.match(file) ?? fetch(event.request))());
});

// Starts the app in the page, and keeps the page's offline copy up to date.
import init, { start } from './chipwright_web.js';
import { useModule } from './workers.js';

/** @param {HTMLCanvasElement} canvas */
export async function run(canvas) {
  const response = await fetch(new URL('chipwright_web_bg.wasm', import.meta.url));
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  // Not every server knows the type of a .wasm file, and the browser insists on it.
  const module = await WebAssembly.compileStreaming(new Response(response.body, { headers: { 'content-type': 'application/wasm' } }));
  await init({ module_or_path: module });
  useModule(module);
  await start(canvas);
  // The app has kept the level of a link, and a reload is to go on from wherever the user then is.
  history.replaceState(null, '', location.pathname + location.search);
  // The page works without this, which a browser allows only over HTTPS or on the same computer.
  keepOfflineCopy().catch(error => console.warn(`There is no offline copy: ${error}`));
}

async function keepOfflineCopy() {
  const { serviceWorker } = navigator;
  const notice = document.getElementById('update');
  notice.querySelector('.reload').onclick = () => location.reload();
  notice.querySelector('.later').onclick = () => {
    notice.hidden = true;
    document.getElementById('app').focus();
  };
  serviceWorker.onmessage = ({ data: folder }) => {
    notice.hidden = import.meta.url.includes(`/${folder}/`);
  };
  serviceWorker.oncontrollerchange = () => serviceWorker.controller.postMessage('version');
  // A new version may have taken over while the page was loading. After a forced reload, there is no controller.
  serviceWorker.controller?.postMessage('version');
  const registration = await serviceWorker.register('service-worker.js');
  // An installed app may never be reloaded.
  document.addEventListener('visibilitychange', () => document.hidden || registration.update().catch(() => {}));
}

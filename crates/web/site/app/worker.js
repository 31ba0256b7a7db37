// A worker. It sets no timer, so a browser does not slow it in a hidden tab.
import init, { serve } from './chipwright_web.js';

/** @param {MessageEvent<{ module: WebAssembly.Module, name: string, terms: string }>} event */
onmessage = async ({ data: { module, name, terms } }) => {
  try {
    await init({ module_or_path: module });
    serve(name, terms);
  } catch (error) {
    console.error(error);
  }
  postMessage(null);
};
onmessageerror = () => postMessage(null);

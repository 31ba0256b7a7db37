// The page's end of its workers. Each does one search and is then ended, which is the only way to free a WebAssembly memory.

/** @type {Map<number, { worker?: Worker, messages: string[], isOver: boolean }>} */
const running = new Map();
let module, count = 0;

/**
 * Workers are given the page's compiled module, so that starting one takes no download and no compiling.
 * @param {WebAssembly.Module} compiled
 */
export function useModule(compiled) {
  module = compiled;
}

/** @type {(name: string, terms: string) => number} */
export function spawn(name, terms) {
  const job = { messages: [], isOver: false };
  try {
    job.worker = new Worker(new URL('worker.js', import.meta.url), { type: 'module', name });
    job.worker.onmessage = ({ data }) => {
      if (data === null) job.isOver = true;
      else job.messages.push(data);
    };
    job.worker.onerror = event => {
      event.preventDefault();
      job.isOver = true;
    };
    job.worker.postMessage({ module, name, terms });
  } catch {
    job.isOver = true;
  }
  running.set(++count, job);
  return count;
}

/** @type {(id: number) => string | undefined} */
export function receive(id) {
  return running.get(id).messages.shift();
}

/** @type {(id: number) => boolean} */
export function isOver(id) {
  return running.get(id).isOver;
}

/** @type {(id: number) => void} */
export function terminate(id) {
  running.get(id).worker?.terminate();
  running.delete(id);
}

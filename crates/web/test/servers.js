// The site, and a stand-in for the community's service, each on a port of the loopback address.
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname } from 'node:path';

export const root = new URL('../../../', import.meta.url);
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.json': 'application/json', '.png': 'image/png' };

const file = path => readFile(new URL(path, root)).catch(() => null);

// While `isOff`, the server keeps its port and drops every connection. `asked` lists the paths that it has answered.
async function serve(find) {
  const server = createServer(async (request, response) => {
    if (server.isOff) return request.socket.destroy();
    const path = new URL(request.url, server.origin).pathname.replace(/\/$/, '/index.html');
    server.asked.push(path);
    const body = await find(path, server);
    const headers = { 'content-type': TYPES[extname(path)] ?? 'text/plain', 'access-control-allow-origin': '*' };
    response.writeHead(body ? 200 : 404, headers).end(body);
  });
  await new Promise(listening => server.listen(0, '127.0.0.1', listening).unref());
  return Object.assign(server, { origin: `http://127.0.0.1:${server.address().port}`, asked: [] });
}

// The site is in a folder, as on most hosts. Setting `edition` makes it look like another version.
export const serveSite = () => serve(async (path, { edition = '' }) => {
  const name = path.replace(/^\/chipwright\//, '');
  if (name === 'blank') return name;
  const [folder, own] = [name.match(/^app-\w{16}(\w*)\//), /app-\w{16}/g];
  if (folder) return folder[1] === edition ? file(`target/site/${name.replace(`${edition}/`, '/')}`) : null;
  const body = await file(`target/site/${name}`);
  return /\.(html|js)$/.test(name) ? body?.toString().replace(own, `$&${edition}`) : body;
});

// By the rule of crates/stand-in.
export const serveStandIn = () => serve(async (path, { origin }) =>
  await file(`crates/stand-in/site${path}`) ?? (await file(`crates/stand-in/site${path}.json`))?.toString().replaceAll('{address}', origin));

// A shop whose own order panel follows onToolResult, and which draws one tool with a renderer.
//   CUECARD_URL=http://127.0.0.1:3000 CUECARD_API_KEY=... node examples/order-panel/server.mjs
import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';

const { CUECARD_URL, CUECARD_API_KEY, PORT = 4000 } = process.env;
if (!CUECARD_URL || !CUECARD_API_KEY) {
  console.error('Set CUECARD_URL and CUECARD_API_KEY to the address and key of a running Cuecard.');
  process.exit(1);
}
const cuecard = CUECARD_URL.replace(/\/$/, '');
const read = (path) => readFileSync(new URL(path, import.meta.url), 'utf8');
const page = read('page.html').replace('{{cuecard}}', cuecard);
// In place of an agent: what it would say, and what its tools would return.
const turns = new Map(Object.entries(JSON.parse(read('turns.json'))));
// In place of a database: each visitor's order, by the id of their conversation, which a cookie holds.
const orders = new Map();

const server = createServer(async (request, response) => {
  const send = (status, type, body) =>
    response.writeHead(status, { 'Content-Type': `${type}; charset=utf-8` }).end(body);
  try {
    const { pathname, searchParams } = new URL(request.url, 'http://localhost');
    const route = `${request.method} ${pathname}`;
    const cookie = request.headers.cookie?.match(/(?:^|; )lamp_shop=([^;]+)/)?.[1];
    const id = orders.has(cookie) ? cookie : undefined;
    if (route === 'GET /') return send(200, 'text/html', page);
    if (route === 'GET /order') return send(200, 'application/json', JSON.stringify(orders.get(id) ?? []));
    if (route === 'POST /token') {
      // With an id, this gives a new token for the same conversation.
      const joined = await post('', { id, shareOutput: ['update_order', 'track_delivery'] });
      if (!id) orders.set(joined.id, []);
      response.setHeader('Set-Cookie', `lamp_shop=${joined.id}; HttpOnly; SameSite=Lax`);
      return send(200, 'text/plain', joined.token);
    }
    const turn = turns.get(searchParams.get('turn'));
    if (route !== 'POST /ask' || !turn) return send(404, 'text/plain', 'Not found');
    if (!id) return send(409, 'text/plain', 'The shop has restarted. Reload the page.');
    if (turn.response.lines) orders.set(id, turn.response.lines);
    await play(id, turn);
    send(200, 'text/plain', 'Done');
  } catch (error) {
    console.error(error);
    send(502, 'text/plain', 'Cuecard could not be reached, or refused the request.');
  }
});
server.listen(PORT, '127.0.0.1', () => console.log(`Open http://localhost:${server.address().port}/`));

async function play(id, { ask, tool, status = 'success', response, reply }) {
  const turn = randomUUID();
  await post(`/${id}/messages`, { role: 'user', text: ask });
  await post(`/${id}/results?${new URLSearchParams({ tool, status, turn })}`, response);
  await post(`/${id}/messages`, { role: 'assistant', text: reply, turn });
  // Renderers have drawn already; onToolResult waits for this.
  await post(`/${id}/turns/${turn}/finish`);
}

async function post(path, body) {
  const response = await fetch(`${cuecard}/v1/conversations${path}`, {
    method: 'POST',
    headers: { Authorization: `Bearer ${CUECARD_API_KEY}`, 'Content-Type': 'application/json' },
    body: JSON.stringify(body),
  });
  const text = await response.text();
  if (!response.ok) throw new Error(`Cuecard answered ${response.status}: ${text}`);
  return text && JSON.parse(text);
}

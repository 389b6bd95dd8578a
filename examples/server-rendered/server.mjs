// A site that puts a card in its own page, with its own htmx and no widget.
//   CUECARD_URL=http://127.0.0.1:3000 CUECARD_API_KEY=... node examples/server-rendered/server.mjs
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
const orders = read('orders.json');
const htmx = read(import.meta.resolve('htmx.org/dist/htmx.min.js'));

const server = createServer(async (request, response) => {
  const send = (status, type, body) =>
    response.writeHead(status, { 'Content-Type': `${type}; charset=utf-8` }).end(body);
  const sendPage = (status, content) => send(status, 'text/html', page.split('{{card}}').join(content));
  const { pathname, searchParams } = URL.parse(request.url, 'http://localhost') ?? {};
  if (pathname === '/htmx.js') return send(200, 'text/javascript', htmx);
  if (pathname !== '/') return send(404, 'text/plain', 'Not found');
  try {
    sendPage(200, await render(searchParams));
  } catch (error) {
    console.error(error);
    // htmx takes #orders from every response, so a failure is a whole page too.
    const again = `/?${searchParams}`.replaceAll('&', '&amp;');
    sendPage(502, `<p role="alert">Your orders could not be loaded. <a href="${again}">Try again</a></p>`);
  }
});
server.listen(PORT, '127.0.0.1', () => console.log(`Open http://127.0.0.1:${server.address().port}/`));

/** The card's controls lead back to this page, with the view in their query. */
async function render(view) {
  const query = new URLSearchParams({ controls: '/' });
  for (const name of ['sort', 'q', 'page']) if (view.get(name)) query.set(name, view.get(name));
  const response = await fetch(`${cuecard}/v1/render?${query}`, {
    method: 'POST',
    headers: { Authorization: `Bearer ${CUECARD_API_KEY}`, 'Content-Type': 'application/json' },
    body: orders,
  });
  if (!response.ok) throw new Error(`Cuecard answered ${response.status}: ${await response.text()}`);
  return response.text();
}

// biome-ignore-all lint/suspicious/noThenProperty: it is a key of the config.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { listen } from './ports.ts';

const PRODUCTS = [
  { sku: 'coat', title: 'Rain coat', cents: 12000, cost_price: 'private-cost' },
  { sku: 'cap', title: 'Wool cap', cents: 2500, cost_price: 'private-cost' },
];

/**
 * A REST API that knows nothing of Cuecard. Its POST returns only an id, and its DELETE returns 204. A cart belongs to
 * the `Authorization` that made it, or else to whoever has its id.
 */
export async function startRestShop() {
  const carts = new Map();
  let lastLine = 0;
  function route({ method, url, headers: { authorization: owner } }, body) {
    const [, resource, id, , line] = url.split('?')[0].split('/');
    if (resource === 'products') return [200, { hits: PRODUCTS }];
    if (method === 'POST' && resource === 'lines') {
      const product = PRODUCTS.find(({ sku }) => sku === body.product);
      if (!product) return [200, { errors: ['No such product'], trace: 'private-trace' }];
      const known = [...carts.values()].find((cart) => (owner ? cart.owner === owner : cart.id === body.cart_id));
      const cart = known ?? { id: randomUUID(), owner, lines: [], risk: 'private-risk' };
      carts.set(cart.id, cart);
      cart.lines.push({ ...product, id: ++lastLine, qty: body.qty });
      return [201, { id: cart.id }];
    }
    const cart = carts.get(id);
    if (!cart || cart.owner !== owner) return [404, { message: 'No such cart' }];
    if (method === 'GET') return [200, cart];
    cart.lines = cart.lines.filter(({ id }) => String(id) !== line);
    return [204];
  }
  const shop = {
    requests: [],
    /** Runs before each request, and may answer in its place with `[status, body]`. */
    before: undefined,
  };
  const server = createServer(async (request, response) => {
    const sent = { line: `${request.method} ${request.url}`, headers: request.headers, body: await text(request) };
    shop.requests.push(sent);
    const [status, body] = (await shop.before?.(sent)) ?? route(request, JSON.parse(sent.body || '{}'));
    response.writeHead(status, { 'Content-Type': 'application/json' });
    response.end(typeof body === 'object' ? JSON.stringify(body) : body);
  });
  const url = `http://127.0.0.1:${await listen(server)}`;
  return Object.assign(shop, {
    url,
    agent: agentFor(url),
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  });
}

const agentFor = (url) => ({
  tools: {
    find: { url: `${url}/products`, method: 'GET', reply: { $each: 'hits', sku: '{{ sku }}' } },
    get_cart: { url: `${url}/carts/{cart}`, method: 'GET' },
    add: {
      url: `${url}/lines`,
      method: 'POST',
      fromCards: true,
      arguments: { cart_id: '{{ cart }}', product: '{{ sku }}', qty: 1 },
      failIf: 'errors',
      then: { tool: 'get_cart', arguments: { cart: '{{ id }}' } },
      reply: { cart: '{{ id }}', lines: '{{ $then.lines[].title }}' },
    },
    remove: {
      url: `${url}/carts/{cart}/lines/{line}`,
      method: 'DELETE',
      fromCards: true,
      then: { tool: 'get_cart', arguments: { cart: '{{ $input.cart }}' } },
      reply: { removed: '{{ $input.line }}' },
    },
  },
  cards: {
    find: {
      toolType: 'productList',
      uiData: {
        products: {
          $each: 'hits',
          name: '{{ title }}',
          price: { minorUnits: '{{ cents }}', currency: 'usd' },
          actions: [{ label: 'Add', tool: 'add', value: { sku: '{{ sku }}', cart: '{{ $input.cart }}' } }],
        },
      },
    },
    get_cart: {
      toolType: 'order',
      metadata: { key: 'cart', title: 'Cart of {{ length(lines) }}' },
      uiData: {
        items: {
          $each: 'lines',
          name: '{{ title }}',
          quantity: '{{ qty }}',
          price: { minorUnits: '{{ cents }}', currency: 'usd' },
          actions: [
            { label: 'One more', tool: 'add', value: { cart: '{{ $.id }}', sku: '{{ sku }}' } },
            { label: 'Remove', tool: 'remove', value: { cart: '{{ $input.cart }}', line: '{{ id }}' } },
          ],
        },
      },
    },
  },
});

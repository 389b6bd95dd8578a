import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { listen } from './ports.ts';

const PRODUCTS = { coat: { name: 'Rain coat', price: 120 }, cap: { name: 'Wool cap', price: 25 } };

export const addButton = (sku) => ({ label: 'Add to cart', tool: 'add', value: { sku }, style: 'primary' });

/** A shop's own API, whose tools answer with the cart of the visitor whom `Authorization` names. */
export async function startCartApi() {
  const carts = new Map();
  const api = {
    calls: [],
    /** Runs before each call. A status that it resolves to fails the call. */ before: undefined,
  };
  const tools = {
    add(lines, { sku, variant }) {
      const line = lines.get(sku) ?? { sku, variant, quantity: 0 };
      lines.set(sku, { ...line, quantity: line.quantity + 1 });
    },
    set_quantity: (lines, { sku, quantity }) =>
      quantity ? lines.set(sku, { ...lines.get(sku), quantity }) : lines.delete(sku),
    checkout() {},
  };
  const server = createServer(async (request, response) => {
    const [tool, input] = [request.url.slice(1), await json(request)];
    api.calls.push({ tool, ...input });
    const status = await api.before?.();
    if (status) return response.writeHead(status).end();
    const lines = carts.get(request.headers.authorization) ?? new Map();
    carts.set(request.headers.authorization, lines);
    tools[tool](lines, input);
    response.setHeader('Content-Type', 'application/json');
    response.end(JSON.stringify(cartCard([...lines.values()], tool === 'checkout')));
  });
  const url = `http://127.0.0.1:${await listen(server)}`;
  return Object.assign(api, {
    tools: Object.fromEntries(Object.keys(tools).map((name) => [name, { url: `${url}/${name}`, fromCards: true }])),
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  });
}

function cartCard(lines, isOrdered) {
  const change = (label, sku, quantity) => ({ label, tool: 'set_quantity', value: { sku, quantity } });
  const items = lines.map(({ sku, variant, quantity }) => ({
    ...PRODUCTS[sku],
    description: variant && `Size ${variant}`,
    quantity,
    actions: isOrdered
      ? []
      : [change('−', sku, quantity - 1), change('+', sku, quantity + 1), change('Remove', sku, 0)],
  }));
  const total = items.reduce((sum, { price, quantity }) => sum + price * quantity, 0);
  const checkout = { label: 'Check out', tool: 'checkout', style: 'primary', once: true, confirm: `Pay $${total}?` };
  return {
    client_side_data: {
      toolType: 'order',
      metadata: { key: 'cart', title: isOrdered ? 'Thank you' : 'Your cart' },
      uiData: { currency: 'USD', items, total },
      actions: isOrdered ? [] : [checkout],
    },
  };
}

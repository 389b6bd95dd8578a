import { randomUUID } from 'node:crypto';
import { expect } from 'vitest';
import { startEndpoint, visit } from './agents.ts';
import { startApp } from './app.ts';

export const grid = (actions, metadata) => ({
  client_side_data: { toolType: 'productList', metadata, uiData: { products: [{ name: 'Arc', actions }] } },
});

export const add = { label: 'Add', tool: 'add_to_cart', value: { sku: 'arc' } };
export const ask = { label: 'Ask', name: 'ask', value: { sku: 'arc' } };

/** A card of the key "cart", whose own button has the address 0.0.0. */
export const cart = (title, actions = [add]) => ({
  client_side_data: { toolType: 'order', metadata: { key: 'cart', title }, uiData: { items: ['Arc'] }, actions },
});

/** The first heading of each card on a page. */
export const titles = (page) => page.entries().flatMap((html) => html.match(/<h[23][^>]*>([^<]*)/)?.[1].trim() ?? []);

export const replyWith =
  (body, status = 200) =>
  (response) =>
    response.writeHead(status, { 'Content-Type': 'application/json' }).end(JSON.stringify(body));

/** An app whose agent has the tool `add_to_cart` for buttons, and a visitor in a conversation with it. */
export async function openShop(respond, { agent, tool: toolSettings, conversation, ...options } = {}) {
  const tool = await startEndpoint(respond);
  const tools = { add_to_cart: { url: tool.url, fromCards: true, ...toolSettings }, refund: { url: tool.url } };
  const config = { agents: { shop: { tools, ...agent } } };
  const app = await startApp({ config, ...options });
  const { id, token } = await app.conversation({ agent: 'shop', ...conversation });
  const page = await visit(app.url, token);
  const feed = async () => (await app.request('GET', `/v1/conversations/${id}/answers`)).json.answers;
  return {
    app,
    config,
    tool,
    id,
    token,
    page,
    feed,
    show: (call, response, query) => app.post(id, response, { call, tool: 'find', ...query }),
    press: (call, button = '0.1.0', rest = {}) =>
      page.act(`cards/${call}/press`, { id: randomUUID(), button, ...rest }),
    /** The feed, once it is this long. */
    async answers(count) {
      await expect.poll(async () => (await feed()).length).toBe(count);
      return feed();
    },
    /** Each press's state, as the stream last told it. */
    states() {
      const sent = page.stream.cards.flatMap((html) => html.match(/data-press="([^"]*)"/)?.[1] ?? []);
      const states = sent.map((json) => JSON.parse(json.replaceAll('&quot;', '"')));
      return [...new Map(states.map((state) => [state.id, state.status])).values()];
    },
  };
}

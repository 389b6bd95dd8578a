import { setTimeout } from 'node:timers/promises';
import { startEndpoint } from '../support/agents.ts';
import { replyWith } from '../support/presses.ts';
import { toolResponse } from '../support/responses.ts';

// Presses. Each card here is pressed once, so its call names the press in the feed, at the tool and on the stream.

/** Long enough that a fault finds calls in flight. */
const TOOL_MS = 40;
const BUTTON = '0.0.0';
const TARGETS = { tool: { tool: 'add' }, refusal: { tool: 'add' }, name: { name: 'ask' }, page: { page: 'save' } };

export function cartCard(call) {
  const actions = [{ label: 'One more', tool: 'add', value: { call } }];
  return toolResponse('order', { items: ['Arc'] }, { metadata: { key: 'cart', title: `cart ${call}` }, actions });
}

/** The shop's API. It drops no repeat, and answers with a new cart. */
export function startTool() {
  return startEndpoint(async (response, { refuse }) => {
    await setTimeout(TOOL_MS);
    const cart = cartCard(`press-${response.req.headers['idempotency-key']}`);
    (refuse ? replyWith({ error: 'Sold out' }, 409) : replyWith(cart))(response);
  });
}

/** Presses a button, trying until that is acknowledged, and notes the press if it was taken. */
export async function press(publisher, shopper, { id, kind, twoTabs, plant }) {
  const { token, presses, pageCalls } = shopper;
  const call = kind === 'cart' ? takeCart(shopper) : id;
  if (!call) return;
  // After a failure the button is free again, so a second tab's press would rightly count.
  const once = twoTabs && kind !== 'cart' && kind !== 'refusal';
  if (kind !== 'cart') {
    const actions = [{ label: 'Go', ...TARGETS[kind], value: { call, refuse: kind === 'refusal' }, once }];
    const card = toolResponse('summary', { status: 'In stock' }, { actions });
    await publisher.send(`/v1/conversations/${shopper.id}/results?call=${call}`, card);
  }

  async function send(id) {
    // 409 says that the other tab has used the button, or that the cart has been replaced.
    const reply = await publisher.send(`/v1/widget/cards/${call}/press`, { id, button: BUTTON }, token, 409);
    if (reply.page) {
      pageCalls.push({ call });
      await publisher.send(`/v1/widget/presses/${id}`, { status: 'done' }, token);
    }
    return reply.press;
  }
  const taken = plant === 'loss' ? [true] : await Promise.all((once ? [id, `${id}-tab`] : [id]).map(send));
  if (kind !== 'cart' || taken.some(Boolean)) presses.push({ call, kind });
  if (plant === 'repeat') for (let again = 0; (await send(`${id}-${again}`)).id === id; again++);
}

function takeCart({ reader, pressedCarts }) {
  const call = reader.seen().carts.find((each) => !pressedCarts.has(each));
  pressedCarts.add(call);
  return call;
}

/** What a page that was sent these entries shows: its carts, and each press's state. */
export function shopPageOf(entries) {
  const places = new Map(entries.map((html) => [html.match(/data-place="(\d+)"/)[1], html]));
  const found = (pattern) => [...places.values()].flatMap((html) => html.match(pattern)?.[1] ?? []);
  return {
    carts: found(/>\s*cart ([\w-]+)/),
    buttons: found(/data-press="([^"]*)"/).map((json) => JSON.parse(json.replaceAll('&quot;', '"'))),
  };
}

import { tool } from 'ai';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { agUiAgent, calls, chatRoute, says, sse, startEndpoint, visit } from '../support/agents.ts';
import { add, ask, cart, grid, openShop, replyWith, titles } from '../support/presses.ts';
import { startReceiver } from '../support/receiver.ts';

const [ADD, ASK] = ['0.1.0', '0.1.1'];
const ASKED = 'Card: find\nPressed: Ask: Arc\nAction: ask\nValue: {"sku":"arc"}';

/** A shop whose card "a" has a tool's button and the agent's. The tool counts its calls. */
async function open(endpoint, options) {
  let count = 0;
  const shop = await openShop((response) => replyWith({ inCart: ++count })(response), {
    agent: { endpoint },
    progressMs: 1,
    ...options,
  });
  await shop.show('a', grid([add, ask]));
  async function addToCart() {
    const { length } = await shop.feed();
    await shop.press('a', ADD);
    await shop.answers(length + 1);
  }
  return { ...shop, addToCart };
}

describe('a webhook', () => {
  test('gets a handled press with no turn, and a name press as an answer with one', async () => {
    const receiver = await startReceiver();
    const shop = await open(receiver.endpoint);
    await shop.addToCart();
    await shop.press('a', ASK);
    await receiver.until(2);
    const [handled, asked] = await shop.feed();
    expect(handled).toMatchObject({ handled: true, outcome: { status: 'done', reply: { inCart: 1 } } });
    expect(receiver.events()).toEqual([
      { type: 'press', id: handled.id, conversation: shop.id, answer: handled },
      { type: 'answer', id: asked.id, conversation: shop.id, turn: expect.any(String), answer: asked },
    ]);
    expect(shop.page.begun()).toEqual([]);
  });

  test.each([
    ['after a refusal', false],
    ['during an attempt', true],
  ])('that refuses presses gets a message that is sent %s, and the presses later', async (_, isDuring) => {
    const receiver = await startReceiver();
    const held = [];
    receiver.respond = (response, { body }) => {
      if (JSON.parse(body).type !== 'press') response.writeHead(204).end();
      else if (isDuring && receiver.attempts.length === 1) held.push(response);
      else response.writeHead(400).end();
    };
    const shop = await open(receiver.endpoint, { webhookRetryMs: 600_000 });
    await shop.addToCart();
    await shop.addToCart();
    await receiver.until(1);
    const refusals = () => shop.app.logs.filter((line) => line.includes('will be retried')).length;
    await expect.poll(refusals).toBe(isDuring ? 0 : 1);
    await shop.page.send('Hello');
    held.pop()?.writeHead(400).end();
    await expect.poll(refusals).toBe(2);
    expect(receiver.events().map(({ type }) => type)).toEqual(['press', 'message', 'press']);
    expect(shop.page.stream.raw).not.toContain('data-state="waiting"');

    receiver.respond = (response) => response.writeHead(204).end();
    await shop.page.send('Again');
    await receiver.until(6);
    const replies = receiver.events().map(({ text, answer }) => text ?? answer.outcome.reply.inCart);
    expect(replies.slice(3)).toEqual(['Again', 1, 2]);
  });

  test("puts the card of a name press's turn in the pressed card's place, and another turn's at the end", async () => {
    const receiver = await startReceiver();
    const shop = await openShop(undefined, { agent: { endpoint: receiver.endpoint } });
    await shop.show('a', cart('first', [ask]));
    await shop.show('b', grid([ask]));
    await shop.press('a', '0.0.0');
    await receiver.until(1);
    await shop.show('c', cart('second'), { turn: receiver.events()[0].turn });
    await expect.poll(() => titles(shop.page)).toEqual(['second', 'Arc']);
    await shop.show('d', cart('third'), { turn: 'another' });
    await expect.poll(() => titles(shop.page)).toEqual(['Arc', 'third']);
  });
});

const AGENTS = {
  'ai-sdk': () => {
    const route = chatRoute([]);
    return (response, body) => route(response, { messages: body.messages ?? [body.message] });
  },
  'ag-ui': () => (response, body) =>
    agUiAgent([{ type: 'TEXT_MESSAGE_CHUNK', messageId: body.runId, delta: 'Done.' }])(response, body),
};

describe.each(Object.keys(AGENTS).flatMap((protocol) => [true, false].map((history) => [protocol, history])))(
  'an %s agent with history %s',
  (protocol, history) => {
    async function connect() {
      const agent = AGENTS[protocol]();
      const endpoint = await startEndpoint(agent);
      const shop = await open({ protocol, url: endpoint.url, history });
      /** Each text of the visitor's in the newest request. */
      const sent = () => {
        expect(endpoint.errors).toEqual([]);
        const { messages, message } = endpoint.requests.at(-1).body;
        const own = (messages ?? [message]).filter(({ role }) => role === 'user');
        return own.flatMap(({ content, parts }) => content ?? parts.map(({ text }) => text));
      };
      async function failToSay(text) {
        endpoint.respond = (response) => response.writeHead(500).end();
        await shop.page.say(text);
        endpoint.respond = agent;
      }
      /** The counts that the newest request tells of. */
      const heard = () =>
        [
          ...sent()
            .join()
            .matchAll(/"inCart":(\d+)/g),
        ].map(([, count]) => Number(count));
      return { ...shop, agent, endpoint, sent, heard, failToSay };
    }

    test('gets a name press as a turn, and hears once of the handled presses before it', async () => {
      const { page, press, addToCart, endpoint, sent, heard } = await connect();
      await addToCart();
      await addToCart();
      expect(endpoint.requests).toEqual([]);
      await page.turn(() => press('a', ASK));
      expect(sent()).toEqual([expect.stringMatching(/do not repeat.*Add: Arc \(done\).*Outcome: done/s), ASKED]);
      expect(heard()).toEqual([1, 2]);
      await page.say('Thanks');
      expect(heard()).toEqual(history ? [1, 2] : []);
      await addToCart();
      await page.say('And now?');
      expect(heard()).toEqual(history ? [1, 2, 3] : [3]);
      expect(endpoint.requests).toHaveLength(3);
    });

    test('hears of a press once on a retry, with those that came meanwhile', async () => {
      const { page, addToCart, failToSay, sent, heard } = await connect();
      await addToCart();
      await failToSay('Hello');
      await addToCart();
      await page.turn(() => page.act(page.retryPath()));
      expect(sent()).toEqual([expect.any(String), 'Hello']);
      expect(heard()).toEqual([1, 2]);
      await page.say('Thanks');
      expect(heard()).toEqual(history ? [1, 2] : []);
    });

    test('still hears of a press whose turn failed and was not tried again', async () => {
      const { page, addToCart, failToSay, heard } = await connect();
      await addToCart();
      await failToSay('Hello');
      await page.say('Anyone?');
      expect(heard()).toEqual([1]);
      await page.say('Thanks');
      expect(heard()).toEqual(history ? [1] : []);
    });

    test('still hears of a press whose turn was stopped before it was sent', async () => {
      const { page, press, addToCart, agent, endpoint, heard } = await connect();
      endpoint.respond = undefined;
      await page.send('Hello');
      const first = await endpoint.request(1);
      await addToCart();
      await press('a', ASK);
      await expect.poll(page.begun).toHaveLength(2);
      await page.turn(() => page.act(`turns/${page.begun()[1]}/stop`));
      endpoint.respond = agent;
      await page.turn(() => agent(first.response, first.body));
      await page.say('Anyone?');
      expect(heard()).toEqual([1]);
    });
  },
);

describe('a connected agent', () => {
  async function connect(respond) {
    const endpoint = await startEndpoint(respond);
    return { ...(await open({ protocol: 'ai-sdk', url: endpoint.url })), endpoint };
  }

  test('gets no turn for the press that a wait returns, and one for the next', async () => {
    const route = chatRoute([]);
    const { page, show, press } = await connect(route);
    const held = show('b', grid([ask, { ...ask, label: 'Compare' }]), { wait: 60 });
    await page.stream.until(2);
    await press('b', '0.1.0');
    expect((await held).json.answer.text).toBe('Ask: Arc');
    await page.turn(() => press('b', '0.1.1'));
    expect(route.prompts()).toMatchObject([[{ content: [{ text: expect.stringContaining('Compare: Arc') }] }]]);
  });

  test("puts the card of a name press's turn in the pressed card's place, past its own placeholder", async () => {
    const tools = { show_cart: tool({ inputSchema: z.object({}), execute: async () => cart('second') }) };
    const { app, token, page, show, press } = await connect(chatRoute([calls('show_cart')], { tools }));
    await show('b', cart('first', [ask]));
    await page.turn(() => press('b', '0.0.0'));
    for (const each of [page, await visit(app.url, token)]) {
      expect(each.shown()).toEqual(['productList success', 'order success', 'user: Ask', 'assistant: Done.']);
      expect(titles(each)).toEqual(['Arc', 'second']);
    }
  });

  test('keeps that place through a retry', async () => {
    const reply = (title, ...rest) =>
      sse(
        { type: 'tool-input-available', toolCallId: 'c', toolName: 'show_cart', input: {} },
        { type: 'tool-output-available', toolCallId: 'c', output: cart(title) },
        ...rest,
      );
    const replies = [reply('broken'), reply('whole', ...says('Done.'), { type: 'finish' })];
    const { app, token, page, show, press } = await connect((response) => response.end(replies.shift()));
    await show('b', cart('first', [ask]));
    await page.turn(() => press('b', '0.0.0'));
    await page.turn(() => page.act(page.retryPath()));
    for (const each of [page, await visit(app.url, token)]) {
      expect(each.shown()).toEqual(['productList success', 'order success', 'user: Ask', 'assistant: Done.']);
      expect(titles(each)).toEqual(['Arc', 'whole']);
    }
  });
});

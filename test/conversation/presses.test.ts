import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { visit } from '../support/agents.ts';
import { startApp, temporaryFolder } from '../support/app.ts';
import { add, ask, cart, grid, openShop, replyWith, titles } from '../support/presses.ts';

describe('a tool press', () => {
  it('calls the tool as the visitor, draws its card, and is recorded as handled', async () => {
    const shop = await openShop(replyWith(cart('1 item')), {
      conversation: { headers: { Authorization: 'Bearer ada' } },
    });
    await shop.show('a', grid([add]));
    expect((await shop.press('a', '0.1.0', { value: { sku: 'forged' } })).status).toBe(200);
    const [answer] = await shop.answers(1);
    expect(answer).toEqual({
      id: expect.any(String),
      call: 'a',
      tool: 'find',
      action: 'press',
      name: 'add_to_cart',
      value: { sku: 'arc' },
      text: 'Add: Arc (done)',
      source: 'widget',
      handled: true,
      outcome: { status: 'done', reply: cart('1 item') },
    });
    expect(shop.tool.requests).toMatchObject([
      { body: { sku: 'arc' }, headers: { authorization: 'Bearer ada', 'idempotency-key': answer.id } },
    ]);
    await shop.page.shows(['productList success', 'order success']);
    expect(shop.states()).toEqual(['done']);
    // Its raw response is not shared by default.
    expect(shop.page.reports().map(({ toolName }) => toolName)).toEqual(['find']);
  });

  it('counts a repeated request and a press from a second tab as one, and a later press as another', async () => {
    const shop = await openShop();
    await shop.show('a', grid([add]));
    const ids = ['one', 'one', 'two'];
    const replies = await Promise.all(ids.map((id) => shop.press('a', '0.1.0', { id })));
    expect(new Set(replies.map(({ json }) => json.press.id)).size).toBe(1);
    replyWith({})((await shop.tool.request(1)).response);
    await shop.answers(1);
    for (const id of ids) expect((await shop.press('a', '0.1.0', { id })).json.press.status).toBe('done');
    expect(shop.tool.requests).toHaveLength(1);
    await shop.press('a');
    await shop.tool.request(2);
    replyWith({})(shop.tool.requests[1].response);
    await shop.answers(2);
  });

  it('takes `once` again after a failure, and never after a success', async () => {
    const shop = await openShop(replyWith({ error: 'sold out' }, 409));
    await shop.show('a', grid([{ ...add, once: true }]));
    await shop.press('a');
    expect((await shop.answers(1))[0].outcome).toEqual({ status: 'failed', reply: { error: 'sold out' } });
    shop.tool.respond = replyWith({});
    await shop.press('a');
    await shop.answers(2);
    expect(await shop.press('a')).toMatchObject({ status: 409, json: { note: 'This has already been done' } });
    expect(shop.page.shown()).toEqual(['productList success']);
    expect(shop.page.stream.raw).not.toContain('sold out');
  });

  it('says that the outcome is unknown after a timeout, and failed if the tool was never reached', async () => {
    const shop = await openShop(undefined, { tool: { timeoutMs: 20 } });
    await shop.show('a', grid([{ ...add, once: true }, add]));
    await shop.press('a');
    expect((await shop.answers(1))[0].outcome).toMatchObject({ status: 'failed', unknown: true });
    expect((await shop.press('a')).status).toBe(409);
    const refused = await openShop();
    await refused.tool.stop();
    await refused.show('a', grid([add]));
    await refused.press('a');
    await expect.poll(refused.states).toEqual(['failed']);
  });

  it('is not called again when its replica dies', async () => {
    const store = join(temporaryFolder(), 'store.db');
    const shop = await openShop(undefined, { store, turnLeaseMs: 100, jobPollMs: 10 });
    await shop.show('a', grid([add]));
    await shop.press('a');
    const { response } = await shop.tool.request(1);
    await shop.app.store.close();
    const next = await startApp({ config: shop.config, store, turnLeaseMs: 100, jobPollMs: 10 });
    const page = await visit(next.url, shop.token);
    await expect.poll(() => page.stream.raw).toContain('It is not known whether this went through');
    expect(shop.tool.requests).toHaveLength(1);
    response.end();
  });

  it('sends the picked variant, and refuses none, a foreign one and a sold-out one', async () => {
    const shop = await openShop(replyWith({}));
    const variants = [
      { value: 38, label: 'M' },
      { value: 40, availability: 'sold out' },
    ];
    await shop.show('a', {
      client_side_data: { toolType: 'productDetail', uiData: { name: 'Arc', variants }, actions: [add] },
    });
    for (const variant of [undefined, 1, 2]) expect((await shop.press('a', '0.0.0', { variant })).status).toBe(422);
    await shop.press('a', '0.0.0', { variant: 0 });
    expect(await shop.answers(1)).toMatchObject([{ variant: 38, text: 'Add: Arc, M (done)' }]);
    expect(shop.tool.requests[0].body).toEqual({ sku: 'arc', variant: 38 });
  });

  it('is recorded even if the conversation has no room for its result', async () => {
    const shop = await openShop(replyWith(cart('1 item')), { maxConversationEntries: 2 });
    await shop.show('a', grid([add]));
    await shop.press('a');
    expect(await shop.answers(1)).toMatchObject([{ outcome: { status: 'done' } }]);
    expect((await shop.press('a')).status).toBe(413);
  });
});

describe('tool presses on a card that has a key', () => {
  const lines = ['a', 'b', 'c'].map((sku) => ({ ...add, value: { sku } }));
  const skus = ({ tool }) => tool.requests.map(({ body }) => body.sku);
  const reply = async ({ tool }, nth, body, status = 200) =>
    replyWith(body, status)((await tool.request(nth)).response);

  it('call their tools in turn, across a failure and a replaced card, and hold up no other card', async () => {
    const shop = await openShop(undefined, { pressWaitMs: 60_000 });
    await shop.show('first', cart('empty', lines));
    await shop.show('shelf', grid([add]));
    for (const button of ['0.0.0', '0.0.1', '0.0.2']) await shop.press('first', button);
    await shop.press('shelf');
    await expect.poll(shop.states).toEqual(['busy', 'busy', 'busy', 'busy']);
    await expect.poll(() => skus(shop)).toEqual(['a', 'arc']);

    await reply(shop, 1, cart('a'));
    const [{ id }] = await shop.answers(1);
    expect((await shop.press(`press-${id}`, '0.0.0')).status).toBe(200);
    await reply(shop, 3, {}, 500);
    await reply(shop, 4, cart('a c'));
    await reply(shop, 5, cart('a c arc'));
    await expect.poll(() => titles(shop.page)).toEqual(['a c arc', 'Arc']);
    expect(skus(shop)).toEqual(['a', 'arc', 'b', 'c', 'arc']);
    await reply(shop, 2, {});
  });

  it('do not wait for a slow tool beyond their limit', async () => {
    const shop = await openShop(undefined, { pressWaitMs: 50, jobPollMs: 10 });
    await shop.show('first', cart('empty', lines));
    await shop.press('first', '0.0.0');
    await shop.tool.request(1);
    await shop.press('first', '0.0.1');
    await reply(shop, 2, {});
    await expect.poll(shop.states).toEqual(['busy', 'done']);
    await reply(shop, 1, {});
    await shop.answers(2);
    expect(skus(shop)).toEqual(['a', 'b']);
  });

  it('go on, once each, when the replica of the first dies', async () => {
    const options = {
      store: join(temporaryFolder(), 'store.db'),
      turnLeaseMs: 100,
      jobPollMs: 10,
      pressWaitMs: 60_000,
    };
    const shop = await openShop(undefined, options);
    await shop.show('first', cart('empty', lines));
    for (const button of ['0.0.0', '0.0.1']) await shop.press('first', button);
    const { response } = await shop.tool.request(1);
    await shop.app.store.close();
    const page = await visit((await startApp({ config: shop.config, ...options })).url, shop.token);
    await reply(shop, 2, cart('b'));
    await expect.poll(() => titles(page)).toEqual(['b']);
    expect(skus(shop)).toEqual(['a', 'b']);
    response.end();
  });
});

describe('a press is refused', () => {
  it('on a tool without fromCards, whose author is warned', async () => {
    const shop = await openShop();
    const { json } = await shop.show('a', grid([{ ...add, tool: 'refund' }, ask]));
    expect(json.warnings).toEqual([
      { path: 'client_side_data.uiData.products[0].actions[0]', message: expect.stringContaining('fromCards') },
    ]);
    expect((await shop.press('a')).status).toBe(404);
    expect((await shop.press('a', '0.1.1')).status).toBe(200);
  });

  it.each(['0.2.0', '1.1.0', '0.1.1', '0.01.0', '', '__proto__'])('on the forged button "%s"', async (button) => {
    const shop = await openShop();
    await shop.show('a', grid([add, { label: 'Open', url: 'https://shop.example' }]));
    expect(await shop.press('a', button)).toMatchObject({
      status: 404,
      json: { detail: 'This card has no such button.' },
    });
  });

  it('on a card that is not final, under the id of another press, and past the rate', async () => {
    const shop = await openShop(undefined, { maxPressesPerMinute: 3 });
    await shop.show('a', grid([ask, ask]));
    await shop.show('b', grid([ask]), { status: 'partial' });
    expect((await shop.press('b')).status).toBe(409);
    await shop.press('a', '0.1.0', { id: 'x' });
    expect((await shop.press('a', '0.1.1', { id: 'x' })).status).toBe(409);
    expect((await shop.press('a')).status).toBe(429);
  });
});

describe('a name press', () => {
  it("is an answer and the visitor's line, and leaves the card open", async () => {
    const shop = await openShop();
    await shop.show('a', grid([ask, { ...ask, text: 'Tell me <more>' }]));
    const { json } = await shop.press('a');
    await shop.press('a', '0.1.1');
    expect((await shop.feed())[0]).toEqual(json.answer);
    expect(json.answer).toMatchObject({ action: 'press', name: 'ask', value: { sku: 'arc' }, text: 'Ask: Arc' });
    await shop.page.shows(['productList success', 'user: Ask: Arc', 'user: Tell me &lt;more&gt;']);
  });

  it('ends a wait, which is held only on a card that has one', async () => {
    const shop = await openShop();
    expect((await shop.show('a', grid([add]), { wait: 60 })).json.answer).toBeNull();
    const held = shop.show('b', grid([ask]), { wait: 60 });
    await shop.page.stream.until(2);
    const { json } = await shop.press('b');
    expect((await held).json.answer).toEqual(json.answer);
  });
});

describe('a page press', () => {
  const onPage = { label: 'Save', page: 'save', value: 7 };

  it('goes to one sender alone, and ends with what the page says', async () => {
    const shop = await openShop();
    await shop.show('a', grid([onPage]));
    expect((await shop.press('a', '0.1.0', { id: 'x' })).json.page).toMatchObject({ name: 'save', value: 7 });
    expect((await shop.press('a')).json.page).toBeUndefined();
    await shop.page.act('presses/x', { status: 'done', reply: { saved: 1 } });
    await shop.page.act('presses/x', { status: 'failed' });
    expect(await shop.feed()).toMatchObject([{ handled: true, outcome: { status: 'done', reply: { saved: 1 } } }]);
  });

  it('is unknown once the page falls silent, and a late outcome changes only the button', async () => {
    const shop = await openShop(undefined, { turnLeaseMs: 20, jobPollMs: 10 });
    await shop.show('a', grid([onPage]));
    await shop.press('a', '0.1.0', { id: 'x' });
    await expect.poll(shop.states).toEqual(['unknown']);
    await shop.page.act('presses/x', { status: 'done' });
    await expect.poll(shop.states).toEqual(['done']);
    expect(await shop.feed()).toMatchObject([{ outcome: { unknown: true } }]);
  });

  it("cannot end a tool's press", async () => {
    const shop = await openShop();
    await shop.show('a', grid([add]));
    await shop.press('a', '0.1.0', { id: 'x' });
    expect((await shop.page.act('presses/x', { status: 'done' })).status).toBe(404);
    (await shop.tool.request(1)).response.end();
  });
});

describe('metadata.key', () => {
  it('removes the earlier card, which takes no more presses, and reports each call once', async () => {
    const shop = await openShop();
    await shop.show('a', cart('first'));
    await shop.show('b', grid([ask]));
    await shop.show('c', cart('second'));
    await expect.poll(() => titles(shop.page)).toEqual(['Arc', 'second']);
    expect(await shop.press('a', '0.0.0')).toMatchObject({ status: 409, json: { note: 'This card is out of date' } });
    const outputs = (stream) => stream.named('report').map(({ result }) => result.output);
    const late = await shop.app.read(shop.token, { query: { reports: 0 } });
    for (const stream of [shop.page.stream, late])
      expect(outputs(stream)).toEqual([cart('first'), grid([ask]), cart('second')]);
    expect(titles(await visit(shop.app.url, shop.token))).toEqual(['Arc', 'second']);
  });

  it('puts the later card in the place of the one that was pressed, after a reload too', async () => {
    const shop = await openShop(replyWith(cart('second')));
    await shop.show('a', cart('first'));
    await shop.show('b', grid([ask]));
    await shop.press('a', '0.0.0', { id: 'x' });
    await expect.poll(() => titles(shop.page)).toEqual(['second', 'Arc']);
    expect(titles(await visit(shop.app.url, shop.token))).toEqual(['second', 'Arc']);
    expect((await shop.press('a', '0.0.0', { id: 'x' })).status).toBe(200);
  });

  it('leaves a receipt', async () => {
    const shop = await openShop();
    const choice = { client_side_data: { toolType: 'choiceList', metadata: { key: 'q' }, uiData: { options: ['A'] } } };
    await shop.show('a', choice);
    await shop.page.answer({ value: 'A' }, 'a');
    await shop.show('b', choice);
    await shop.show('c', choice);
    await shop.page.shows(['choiceList answered', 'choiceList success']);
    expect((await shop.page.act('cards/b/answer', { value: 'A' })).status).toBe(409);
  });

  it('shows the failure of a press whose card has gone', async () => {
    const shop = await openShop();
    await shop.show('a', cart('first'));
    await shop.press('a', '0.0.0');
    await shop.show('b', cart('second'));
    replyWith({}, 500)((await shop.tool.request(1)).response);
    await expect.poll(() => shop.page.entries().join()).toContain('Add (failed)');
  });
});

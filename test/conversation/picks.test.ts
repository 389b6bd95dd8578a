import { describe, expect, test } from 'vitest';
import { add, ask, cart, openShop, replyWith } from '../support/presses.ts';
import { toolResponse } from '../support/responses.ts';

const choices = (options, rest) => toolResponse('choiceList', { options, ...rest });
const products = (names, actions, metadata) =>
  toolResponse('productList', { products: names.map((name) => ({ name, actions })) }, { metadata });

async function open(respond = replyWith({ ok: true }), options = {}) {
  const shop = await openShop(respond, options);
  return {
    ...shop,
    say: (body, { call = 'latest', key } = {}) =>
      shop.app.request('POST', `/v1/conversations/${shop.id}/calls/${call}/answer`, body, {
        headers: key && { 'Idempotency-Key': key },
      }),
  };
}

const marksIn = ({ cards }) =>
  cards.flatMap((html) => {
    const json = html.match(/data-mark="([^"]*)"/)?.[1];
    return json ? { ...JSON.parse(json.replaceAll('&quot;', '"')), isLive: html.includes('data-live') } : [];
  });

describe('a card that asks', () => {
  const DESSERTS = [
    { value: 'a', label: 'Crème brûlée' },
    { value: 'b', label: 'Tart', description: 'pear' },
    { value: 'c', label: 'Tart', description: 'plum' },
    { value: 'd', label: '42' },
  ];

  test('takes an option by its position or its label, however they are written', async () => {
    const { show, say } = await open();
    const cases = [
      [{ position: 2 }, 'b'],
      [{ position: ' 2 ', label: '', value: null }, 'b'],
      [{ position: '٣' }, 'c'],
      [{ label: ' CREME  brulee' }, 'a'],
      [{ label: 'tart (plum)' }, 'c'],
      [{ label: 42 }, 'd'],
      [{ label: 'tart', position: 3 }, 'c'],
      [{ value: 'a', label: 'my own words' }, 'a'],
    ];
    for (const [index, [body, value]] of cases.entries()) {
      await show(`q${index}`, choices(DESSERTS));
      const { json } = await say(body);
      expect(json.answer, JSON.stringify(body)).toMatchObject({ call: `q${index}`, value, source: 'api' });
      expect((await say(body)).json).toEqual(json);
    }
    expect((await say({ position: 2 })).status).toBe(409);
  });

  test('refuses what fits none or several, with its options, and stays open', async () => {
    const { show, say, feed } = await open();
    await show('q', choices(DESSERTS));
    const cases = [
      [{ position: 0 }, 'No option has the position 0'],
      [{ position: 5 }, 'No option has the position 5'],
      [{ position: 1.5 }, 'whole number'],
      [{ position: 'second' }, 'whole number'],
      [{ position: [1, 2] }, 'one option at a time'],
      [{ label: 'crème' }, 'No option has the label'],
      [{ label: {} }, 'must be text'],
      [{ label: 'tart' }, 'Several options fit'],
      [{ label: '42', position: 1 }, 'different options'],
    ];
    for (const [body, cause] of cases) {
      const { status, json } = await say(body);
      expect([status, json.detail]).toEqual([422, expect.stringContaining(cause)]);
      expect(json.detail).toContain('1. Crème brûlée; 2. Tart (pear); 3. Tart (plum); 4. 42.');
      expect(json.options).toHaveLength(4);
    }
    expect((await say({ value: 'a', position: 2 })).status).toBe(422);
    expect((await say({ position: 2, press: 'Add' })).status).toBe(422);
    expect(await feed()).toEqual([]);

    await show('long', choices(Array.from({ length: 300 }, (_, index) => `${index} ${'x'.repeat(200)}`)));
    const { json, text } = await say({ label: 'y' });
    expect(json.detail).toContain('and 280 more');
    expect(text.length).toBeLessThan(6000);
  });

  test('takes several where it offers that, and a yes in its own language or in English', async () => {
    const { show, say } = await open(undefined, { conversation: { locale: 'de' } });
    const toppings = choices(['Ham', 'Salt, smoked', 'Olives'], { multiple: true });
    const cases = [
      [toppings, { position: [3, '1'] }, ['Ham', 'Olives']],
      [toppings, { position: '1, 3' }, ['Ham', 'Olives']],
      [toppings, { label: 'olives, ham' }, ['Ham', 'Olives']],
      [toppings, { label: 'salt, smoked' }, ['Salt, smoked']],
      [choices(undefined, { prompt: 'Sicher?' }), { label: 'nein' }, false],
      [toolResponse('toolApproval', { input: {} }), { label: 'Yes' }, true],
      [toolResponse('toolApproval', { input: {} }), { position: 2 }, false],
    ];
    for (const [index, [card, body, value]] of cases.entries()) {
      await show(`q${index}`, card);
      expect((await say(body)).json.answer?.value, JSON.stringify(body)).toEqual(value);
    }
  });

  test('a calendar counts only what it shows in one row', async () => {
    const { show, say } = await open(undefined, { conversation: { timeZone: 'Europe/Paris' } });
    const dates = (availableDates, blockedDates) => toolResponse('datePicker', { availableDates, blockedDates });
    const slots = ['2037-03-10T13:30:00Z', '2037-03-10T08:00:00Z', '2037-03-11T08:00:00Z'];
    await show('days', dates(['2037-03-12', '2037-03-10', '2037-03-11'], ['2037-03-11']));
    expect((await say({ position: 2 })).json.answer.value).toBe('2037-03-12');
    await show('day', dates(slots.slice(0, 2)));
    expect((await say({ position: 2, label: '2:30 pm' })).json.answer.value).toBe(slots[0]);
    await show('week', dates(slots));
    expect((await say({ position: 2 })).json.detail).toMatch(/by its "label".*Tuesday, March 10, 2037 at 9:00/);
    expect((await say({ label: '09:00' })).json.detail).toContain('Several options fit');
    expect((await say({ label: 'wednesday 09:00' })).json.answer.value).toBe(slots[2]);
    await show('any', dates());
    expect((await say({ position: 1 })).json.detail).toContain('Answer it with a "value"');
  });
});

describe('a card of items', () => {
  test('is marked for each reader, as news only for one that is there, and gives no answer', async () => {
    const { app, token, page, show, say, feed } = await open();
    const checkOut = { label: 'Buy', tool: 'add_to_cart', value: { secret: 1 }, confirm: 'Sure?' };
    await show('grid', products(['Arc', 'Orb'], [add, checkOut]));
    expect((await say({ label: 'arc' })).json.item.position).toBe(1);
    expect((await say({ position: '2' })).json).toEqual({
      answer: null,
      item: { call: 'grid', position: 2, label: 'Orb', name: 'Orb', buttons: ['Add'], visitorButtons: ['Buy'] },
    });
    await expect.poll(() => marksIn(page.stream).at(-1)).toMatchObject({ item: 2, isLive: true });
    expect(marksIn(await app.read(token))).toMatchObject([{ item: 2, isLive: false }]);
    expect(await feed()).toEqual([]);
  });

  test('a variant is pressed with its value, unless it is sold out', async () => {
    const { tool, show, say } = await open();
    const variants = [
      { label: 'S', availability: 'sold out' },
      { label: 'M', value: { size: 2 } },
    ];
    await show('coat', toolResponse('productDetail', { name: 'Coat', variants }, { actions: [add] }));
    expect((await say({ position: 1 })).json.detail).toContain('"S" is sold out');
    expect((await say({ press: 'Add' })).json.detail).toContain('1. S; 2. M');
    expect((await say({ label: 'm', press: 'ADD' })).json).toMatchObject({
      answer: { handled: true, source: 'api', outcome: { status: 'done', reply: { ok: true } } },
      item: { position: 2, label: 'M', name: 'Coat', variant: { size: 2 } },
    });
    expect(tool.requests.map(({ body }) => body)).toEqual([{ sku: 'arc', variant: { size: 2 } }]);
  });

  test('a stack counts by the numbers that it shows, or else from card to card', async () => {
    const { show, say } = await open();
    const stack = (...cards) => toolResponse('stack', { cards: cards.map((each) => each.client_side_data) });
    const numbered = { numbered: true };
    await show('plain', stack(products(['A']), products(['B', 'C'], [ask])));
    expect((await say({ position: 2, press: 'ask' })).json.answer).toMatchObject({ name: 'ask', text: 'Ask: B' });
    await show('one', stack(products(['A']), products(['B', 'C'], [], numbered)));
    expect((await say({ position: 2 })).json.item.name).toBe('C');
    expect((await say({ label: 'a' })).json.item.name).toBe('A');
    await show('both', stack(products(['A'], [], numbered), products(['B'], [], numbered)));
    expect((await say({ position: 1 })).json.detail).toContain('Several options fit');
  });

  test('a button that needs the visitor is not pressed, and the reply says why', async () => {
    const { tool, show, say, feed } = await open();
    const buttons = [
      { ...add, confirm: 'Sure?' },
      { label: 'Save', page: 'save' },
      { label: 'See', url: 'https://shop.example/arc' },
    ];
    await show('grid', products(['Arc'], buttons));
    expect((await say({ position: 1, press: 'add' })).json).toMatchObject({
      answer: null,
      item: { name: 'Arc' },
      reason: expect.stringContaining('must confirm'),
    });
    for (const [press, cause] of Object.entries({ save: 'own page', see: 'is a link', buy: '"Add", "Save", "See"' })) {
      const { status, json } = await say({ position: 1, press });
      expect([status, json.detail]).toEqual([422, expect.stringContaining(cause)]);
    }
    expect([tool.requests, await feed()]).toEqual([[], []]);
  });

  test('a retry presses nothing again, even once "latest" is the cart that it drew', async () => {
    const { tool, show, say } = await open(replyWith(cart('Cart')));
    await show('grid', products(['Arc'], [add]));
    const body = { position: 1, press: 'Add' };
    const [first, second] = await Promise.all([say(body, { key: 'k' }), say(body, { key: 'k' })]);
    expect(first.json.answer.outcome.status).toBe('done');
    expect([second.json, (await say(body, { key: 'k' })).json]).toEqual([first.json, first.json]);
    expect((await say({ position: 1 }, { key: 'k' })).status).toBe(409);
    expect(tool.requests).toHaveLength(1);
    await say(body, { key: 'other', call: 'grid' });
    expect(tool.requests).toHaveLength(2);
  });

  test('the wait for a slow tool ends, and says not to press again', async () => {
    const reply = Promise.withResolvers();
    const { show, say, answers } = await open((response) => reply.promise.then(() => replyWith({})(response)), {
      gatewayTimeoutMs: 30,
      tool: { timeoutMs: 60_000 },
    });
    await show('grid', products(['Arc'], [add]));
    const { json } = await say({ press: 'Add' }, { key: 'k' });
    expect(json).toMatchObject({ answer: null, reason: expect.stringContaining('Do not press it again') });
    reply.resolve();
    const [answer] = await answers(1);
    expect((await say({ press: 'Add' }, { key: 'k' })).json.answer).toEqual(answer);
  });
});

test('"latest" passes over what is answered, replaced or empty, but a value still goes to the newest question', async () => {
  const { show, say } = await open();
  expect((await say({ position: 1 })).status).toBe(404);
  await show('first', choices(['a', 'b']));
  await show('grid', products(['Arc']));
  await show('cart', cart('Cart'));
  await show('emptied', products([], [], { key: 'cart' }));
  await show('second', choices(['c', 'd']));
  const { json } = await say({ position: 1 }, { key: 'k' });
  expect(json.answer.value).toBe('c');
  expect((await say({ position: 1 }, { key: 'k' })).json).toEqual(json);
  expect((await say({ position: 1 })).json.item.call).toBe('grid');
  expect((await say({ position: 1 }, { call: 'cart' })).json.detail).toContain('replaced');
  await show('third', choices(['e']));
  await show('later', products(['Orb']));
  expect((await say({ value: 'e' })).json.answer.call).toBe('third');
});

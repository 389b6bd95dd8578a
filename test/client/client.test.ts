import { build } from 'esbuild';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { CuecardError, cards, createClient } from '../../src/client/index.ts';
import { KEY, note, startApp } from '../support/app.ts';
import { startReceiver } from '../support/receiver.ts';

/** The real app. `network.lose` replies are lost after the server has acted. */
async function connect(options = {}) {
  const server = await startApp({ basePath: '/cards', prefix: '/cards' });
  const network = { lose: 0, sent: [] };
  async function lossy(url, init) {
    const response = await fetch(url, init);
    network.sent.push({ status: new URL(url).searchParams.get('status'), body: init.body, url });
    if (network.lose-- > 0) throw new TypeError('fetch failed');
    return response;
  }
  const client = createClient({ url: `${server.url}/`, apiKey: `${KEY}\n`, retryMs: 1, fetch: lossy, ...options });
  const { id, token } = await client.start({ id: 'a/b ?#é', currency: 'USD' });
  network.sent.length = 0;
  const shown = async () => (await server.read(token)).cards;
  return { server, client, network, shown, conversation: client.conversation(id) };
}

async function against(respond, options = {}) {
  const receiver = await startReceiver();
  receiver.respond = respond;
  const client = createClient({ url: receiver.endpoint.url, apiKey: KEY, retryMs: 1, ...options });
  return { receiver, conversation: client.conversation('c') };
}

const question = cards.choiceList({ options: [{ value: 'tea' }, { value: 'coffee' }] });
const events = (text) =>
  [{ type: 'text-delta', id: 't', delta: text }, { type: 'finish' }].map((e) => `data: ${JSON.stringify(e)}\n\n`);

test('it bundles for any platform from its own folder alone', async () => {
  const options = { bundle: true, platform: 'neutral', write: false, metafile: true };
  const { metafile } = await build({ entryPoints: ['src/client/index.ts'], ...options });
  expect(Object.keys(metafile.inputs).filter((path) => !path.startsWith('src/client/'))).toEqual([]);
});

test('each builder draws its built-in layout, whose card is drawn with no warning', async () => {
  const { client, conversation } = await connect();
  const samples = {
    searchResults: { results: [{ title: 'Found', url: 'https://a.example' }] },
    productList: { products: [{ name: 'Found', price: { amount: '5', currencyCode: 'EUR' }, availability: true }] },
    datePicker: { purpose: 'Found', availableDates: [new Date('2027-03-05T09:30Z')] },
    dataTable: { headers: ['A'], rows: [['Found']] },
    contactCard: { name: 'Found' },
    summary: { items: [{ label: 'Found', value: 2 }] },
    metrics: { items: [{ label: 'Found', value: { minorUnits: 250, currency: 'usd' }, change: 2 }] },
    chart: { labels: ['May', 'June'], series: [{ name: 'Found', values: [1, 2] }] },
    places: { places: [{ name: 'Found', latitude: 48.2, longitude: 16.4 }] },
    order: { items: [{ name: 'Found' }] },
    timeline: { events: [{ title: 'Found' }] },
    productDetail: { name: 'Found' },
    comparison: { items: [{ name: 'Found' }, { name: 'Other' }] },
    choiceList: { options: [{ value: 1, label: 'Found' }] },
    form: { fields: [{ name: 'a', label: 'Found' }] },
    stack: [cards.summary({ status: 'Found' })],
  };
  expect(Object.keys(cards).sort()).toEqual([...Object.keys(samples), 'custom'].sort());
  for (const [name, data] of Object.entries(samples)) {
    const response = cards[name](data, { title: 'Heading', say: 'Hallo', lang: 'de' });
    expect(response.client_side_data.audioResponse).toEqual({ text: 'Hallo', lang: 'de' });
    expect((await conversation.post(response)).warnings).toEqual([]);
    expect(await client.render(response)).toMatch(new RegExp(`data-layout="${name}".*Heading.*Found`, 's'));
  }
});

test('a turn whose replies are lost is stored once', async () => {
  const { network, shown, conversation } = await connect();
  const twice = (send) => Object.assign(network, { lose: 1 }) && send();
  await twice(() => conversation.message({ role: 'user', text: 'Hello' }));
  const { call } = await twice(() => conversation.pending({ tool: 'find', turn: 't/1' }));
  await twice(() => conversation.progress(note('Half'), { call }));
  expect((await shown())[1]).toContain('Half');
  await twice(() => conversation.post(JSON.stringify(note('Whole')), { call }));
  await twice(() => conversation.post({ content: [], structuredContent: note('Wrapped') }, { format: 'mcp' }));
  await twice(() => conversation.fail(new Error('No stock')));
  await twice(() => conversation.finish('t/1'));
  await twice(() => conversation.pushStream('ai-sdk', events('Pushed').join('')));
  expect(network.sent).toHaveLength(16);
  const expected = ['Hello', 'Whole', 'Wrapped', 'data-state="error"', 'Pushed'];
  expect(await shown()).toEqual(expected.map((text) => expect.stringContaining(text)));

  await twice(() => conversation.erase());
  await expect(conversation.erase()).rejects.toMatchObject({ status: 404 });
});

test('an answer reaches a held post and the feed', async () => {
  const { conversation, network, shown } = await connect();
  const held = conversation.post(question, { call: 'q', wait: 30 });
  await expect.poll(shown).toHaveLength(1);
  const answer = await conversation.closeCard('q', { action: 'submit', value: 'tea' });
  expect(await held).toMatchObject({ call: 'q', answer: { id: answer.id, value: 'tea' } });
  const { answers, next } = await conversation.answers();
  expect(answers).toEqual([answer]);
  expect((await conversation.answers({ after: next, wait: 0.01 })).answers).toEqual([]);
  expect((await conversation.post(question, { wait: 0 })).answer).toBeNull();

  network.lose = 1;
  await expect(conversation.closeCard('latest', { action: 'cancel' })).rejects.toMatchObject({ status: 0 });
  const signal = AbortSignal.timeout(5);
  await expect(conversation.post(question, { wait: 30, signal })).rejects.toMatchObject({ name: 'TimeoutError' });
});

test('a pushed stream is drawn as it arrives, from text or a Response', async () => {
  const { conversation, shown } = await connect();
  const { readable, writable } = new TransformStream();
  const pushed = conversation.pushStream('ai-sdk', readable, { turn: 'one' });
  const writer = writable.getWriter();
  await writer.write(events('Early')[0]);
  await expect.poll(shown).toEqual([expect.stringContaining('Early')]);
  await writer.write(events('')[1]);
  await writer.close();
  expect(await pushed).toEqual({ turn: 'one', warnings: [] });
  await conversation.pushStream('ai-sdk', new Response(events('Later').join('')));
  expect((await shown()).at(-1)).toContain('Later');
});

test('a refusal carries its status, detail and paths, and is not retried', async () => {
  const { conversation, network } = await connect();
  const error = await conversation.post(cards.productList({ products: 'none' })).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(CuecardError);
  expect(error).toMatchObject({ status: 422, errors: [{ path: 'client_side_data.uiData.products' }] });
  expect(error.detail).toBe('The card cannot be drawn.');
  expect(error.message).toContain('uiData.products: ');
  expect(network.sent).toHaveLength(1);
});

test('bad options and ids are named', async () => {
  const url = 'http://127.0.0.1:3000';
  expect(() => createClient({ url: 'localhost:3000', apiKey: KEY })).toThrow('"url" must');
  for (const apiKey of [undefined, 'two\nlines']) expect(() => createClient({ url, apiKey })).toThrow('"apiKey" must');
  const { client } = await connect();
  for (const id of [undefined, '', '..']) await expect(client.conversation(id).erase()).rejects.toThrow('An id must');
});

test.each([
  [429, {}, 3],
  [502, {}, 3],
  [503, { 'Retry-After': '0' }, 3],
  [504, { 'Retry-After': 'soon' }, 3],
  [503, { 'Retry-After': '3600' }, 1],
  [429, { 'Retry-After': 'Fri, 01 Jan 2100 00:00:00 GMT' }, 1],
  [500, {}, 1],
  [307, { Location: '/elsewhere' }, 1],
  [200, {}, 1],
])("a proxy's %i with %j is tried %i times", async (status, headers, attempts) => {
  const respond = (response) => response.writeHead(status, headers).end('<h1>Sorry</h1>');
  const { conversation, receiver } = await against(respond, { retries: 2 });
  await expect(conversation.pending()).rejects.toMatchObject({ status, detail: expect.stringContaining('proxy') });
  expect(receiver.attempts).toHaveLength(attempts);
});

test('Retry-After sets the pause', async () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const busy = vi.fn(async () => new Response('', { status: 429, headers: { 'Retry-After': '2' } }));
  const client = createClient({ url: 'http://127.0.0.1', apiKey: KEY, retries: 1, fetch: busy });
  const outcome = client.start().catch(({ status }) => status);
  await vi.advanceTimersByTimeAsync(1999);
  expect(busy).toHaveBeenCalledTimes(1);
  await vi.advanceTimersByTimeAsync(1);
  expect(await outcome).toBe(429);
});

describe('wrap', () => {
  const broken = new Error('No stock');
  const steps = ({ sent }) => sent.map(({ status, body }) => `${status} ${body ?? ''}`.trim());

  test('plain and async tools keep their `this`, result and error', async () => {
    const { conversation, network } = await connect();
    const shop = {
      stock: [1],
      count: conversation.wrap('count', function () {
        return this.stock;
      }),
    };
    expect(shop.count()).toBe(shop.stock);
    shop.stock.push(2);
    await conversation.flush();
    const wrap = (run) => conversation.wrap('tool', run, { holdMs: 60_000, turn: 't' });
    expect(await wrap(async (a, b) => a + b)('x', 'y')).toBe('xy');
    expect(await wrap(async () => {})()).toBeUndefined();
    await expect(wrap(() => Promise.reject(broken))()).rejects.toBe(broken);
    expect(wrap(() => JSON.parse('{'))).toThrow(SyntaxError);
    await conversation.finish('t');
    const outcomes = ['success [1]', 'success "xy"', 'success null', 'error {"error":"No stock"}'];
    const expected = [...outcomes, expect.stringMatching(/^error/)].flatMap((outcome) => ['pending', outcome]);
    expect(steps(network).slice(0, -1)).toEqual(expected);
    expect(network.sent.at(-1).url).toMatch(/finish$/);
  });

  test("a generator's yields are progress on one card, and the last is its result", async () => {
    const { conversation, shown, network } = await connect();
    const search = conversation.wrap('search', async function* () {
      yield note(yield note('Half'));
    });
    const running = search();
    expect((await running.next()).value).toEqual(note('Half'));
    await conversation.flush();
    expect(await shown()).toEqual([expect.stringContaining('Half')]);
    await running.next('Whole');
    expect(await running.next()).toEqual({ done: true, value: undefined });
    await conversation.flush();
    expect(await shown()).toEqual([expect.stringContaining('Whole')]);
    expect(network.sent.at(-1).status).toBe('success');
  });

  test('a fast generator skips stale progress; one that throws or is left ends in an error', async () => {
    const { conversation, network } = await connect();
    let cleanUps = 0;
    const count = conversation.wrap('count', async function* (failure) {
      try {
        for (let step = 0; step < 100; step++) yield step;
        if (failure) throw failure;
        return 'done';
      } finally {
        cleanUps++;
      }
    });
    expect(await Array.fromAsync(count())).toHaveLength(100);
    await conversation.flush();
    await expect(Array.fromAsync(count(broken))).rejects.toBe(broken);
    await conversation.flush();
    for await (const _ of count()) break;
    await conversation.flush();
    const outcomes = ['success "done"', 'error {"error":"No stock"}', 'error {"error":"The tool was stopped."}'];
    expect(steps(network)).toEqual(outcomes.flatMap((outcome) => ['pending', outcome]));
    expect(cleanUps).toBe(3);
  });

  test('a result that is refused, or is not JSON, is returned and leaves no pending card', async () => {
    const { conversation, shown } = await connect();
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
    onTestFinished(() => warn.mockRestore());
    for (const result of [cards.datePicker({ availableDates: ['secret'] }), { count: 1n }]) {
      expect(await conversation.wrap('odd', async () => result)()).toBe(result);
      await conversation.flush();
    }
    expect(await shown()).toEqual(Array(2).fill(expect.stringContaining('data-state="error"')));
    expect(warn.mock.calls.flat()).toEqual([
      'Cuecard did not get a result of odd: CuecardError 422 client_side_data.uiData.availableDates[0]',
      'Cuecard did not get a result of odd: TypeError',
    ]);
  });

  test('a server that hangs, then goes down, neither holds nor fails the tool', async () => {
    const { conversation, receiver } = await against(() => {}, { timeoutMs: 600_000 });
    const onError = vi.fn(() => Promise.reject(broken));
    const tool = conversation.wrap('tool', async () => 'mine', { holdMs: 5, onError });
    expect(await tool()).toBe('mine');
    await receiver.until(1);
    await receiver.stop();
    await conversation.flush();
    expect(onError.mock.calls).toMatchObject([[{ status: 0 }, { tool: 'tool' }]]);

    const impatient = await against(() => {}, { timeoutMs: 5 });
    await expect(impatient.conversation.pending()).rejects.toThrow('did not reply in time');
  });
});

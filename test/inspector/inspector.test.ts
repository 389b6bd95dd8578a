import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { jsonExcerptOf } from '../../src/inspector/excerpt.ts';
import { StoreUnavailable } from '../../src/store/store.ts';
import { sse } from '../support/agents.ts';
import { KEY, note, startApp, temporaryFolder } from '../support/app.ts';
import { startReceiver } from '../support/receiver.ts';
import { toolResponse } from '../support/responses.ts';
import { startRestShop } from '../support/rest-shop.ts';

const MARKUP = '"><b id=x>';
const titled = (title) => ({ toolType: 'searchResults', uiData: { results: [{ title }] } });

const signIn = (app, form = {}, headers = {}) =>
  fetch(`${app.url}/inspector/sign-in`, {
    method: 'POST',
    body: new URLSearchParams({ key: KEY, ...form }),
    headers,
    redirect: 'manual',
  });

async function start(options = {}) {
  const app = await startApp({ inspector: true, ...options });
  const Cookie = (await signIn(app)).headers.get('Set-Cookie').split(';')[0];
  const get = (path, on = app) =>
    on.request('GET', path.replace(app.url, ''), undefined, { key: '', headers: { Cookie } });
  return { ...app, Cookie, get };
}

const linksIn = (html, pattern) =>
  [...html.matchAll(/(?:href|hx-get)="([^"]+)"/g)]
    .map(([, url]) => url.replaceAll('&amp;', '&'))
    .filter((url) => pattern.test(url));

test('it is off by default', async () => {
  expect((await (await startApp({ demo: true })).request('GET', '/inspector')).status).toBe(404);
});

test('the cookie opens every page of the inspector, and nothing else does', async () => {
  const app = await start();
  const { id, token } = await app.conversation();
  await app.post(id, { secret: 'Private' });
  const pages = [`/inspector/conversations/${id}`];
  const [editor] = linksIn((await app.get(pages[0])).text, /mapping$/);
  pages.push('/inspector', `${pages[0]}/changes`, editor, editor.replace(/\/mapping$/, ''));
  const later = app.Cookie.replace(/=\d/, '=9');
  for (const path of pages.map((url) => url.replace(app.url, ''))) {
    const { status, headers } = await app.get(path);
    expect([status, headers.get('Cache-Control')], path).toEqual([200, 'no-store']);
    expect(headers.get('Content-Security-Policy')).toContain("default-src 'none'; script-src 'self';");
    for (const credential of [{ key: '' }, { key: token }, { key: KEY }, { key: '', headers: { Cookie: later } }]) {
      const refused = await app.request('GET', path, undefined, credential);
      expect([refused.status, refused.headers.get('Cache-Control')], path).toEqual([401, 'no-store']);
      expect(refused.text).not.toContain('Private');
    }
  }
  expect((await fetch(editor, { method: 'POST', headers: { 'HX-Request': 'true' } })).status).toBe(401);
  for (const path of ['/metrics', `/v1/conversations/${id}/answers`, '/v1/widget/stream']) {
    expect((await app.get(path)).status).toBe(401);
  }
  expect(app.Cookie + app.logs.join()).not.toContain(KEY);
});

test('a sign-in holds on any replica, and ends with its key or its time', async () => {
  const app = await start();
  const statusOn = async (apiKey) => (await app.get('/inspector', await startApp({ inspector: true, apiKey }))).status;
  expect([await statusOn(['new', KEY]), await statusOn('new')]).toEqual([200, 401]);
  const now = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + app.limits.inspectorSessionMs);
  onTestFinished(() => now.mockRestore());
  expect((await app.get('/inspector')).text).toContain('Your sign-in has ended');
});

test('the cookie keeps to its path and protocol, and sign-in leads only into the inspector', async () => {
  const app = await start({ basePath: '/cards', prefix: '/cards', trustProxy: ['loopback'] });
  const cookieOf = async (headers) => (await signIn(app, {}, headers)).headers.get('Set-Cookie');
  expect(await cookieOf({})).toMatch(/; Path=\/cards\/inspector; HttpOnly; SameSite=Strict$/);
  expect(await cookieOf({ 'X-Forwarded-Proto': 'https' })).toContain('; Secure');
  expect(await cookieOf({ 'Sec-Fetch-Site': 'cross-site' })).toBeNull();
  expect((await app.request('GET', '/inspector/conversations/a?after=1')).text).toContain('"/conversations/a?after=1"');
  for (const [next, path] of Object.entries({ '/conversations/a': '/conversations/a', '/../../x': '' })) {
    expect((await signIn(app, { next })).headers.get('Location')).toBe(`${app.url}/inspector${path}`);
  }
  const out = await fetch(`${app.url}/inspector/sign-out`, { method: 'POST', redirect: 'manual' });
  expect(out.headers.get('Set-Cookie')).toContain('cuecard_inspector=; Max-Age=0; Path=/cards/inspector');
});

test('wrong keys are limited, and right ones are not counted', async () => {
  const app = await start({ maxWrongKeysPerMinute: 2 });
  const statuses = [];
  for (const key of [` ${KEY} `, KEY, KEY, 'a', 'b', 'c', KEY]) statuses.push((await signIn(app, { key })).status);
  expect(statuses).toEqual([303, 303, 303, 401, 401, 429, 429]);
});

test('every value stays text, headers are never shown, and looking changes nothing', async () => {
  const { endpoint } = await startReceiver();
  const cards = { [MARKUP]: { $if: 'missing', ...titled(MARKUP) } };
  const config = { agents: { shop: { cards, endpoint: { ...endpoint, headers: { 'X-Key': 'Hidden' } } } } };
  const app = await start({ config });
  const { id, token } = await app.conversation({ agent: 'shop', headers: { 'X-User': 'Hidden' } });
  await app.post(id, { [MARKUP]: `</textarea>${MARKUP}` }, { tool: MARKUP });
  await app.post(id, { [MARKUP]: titled(MARKUP) }, { tool: 'other' });
  await app.post(id, { error: MARKUP }, { status: 'error' });
  await app.post(id, toolResponse('choiceList', { prompt: MARKUP, options: [MARKUP] }), { call: 'q' });
  await app.request('POST', `/v1/conversations/${id}/calls/q/answer`, { value: MARKUP });
  await app.request('POST', '/v1/widget/messages', { text: MARKUP }, { key: token });
  await expect.poll(async () => (await app.conversations.read(id, ['outbox:'])).get('outbox').record.queue).toEqual([]);

  const before = await app.store.read(id, 0);
  const { text } = await app.get(`/inspector/conversations/${id}`);
  expect(text).toMatch(/<h2>Answer<.*<h2>Visitor<.*The endpoint answered 204/s);
  const urls = linksIn(text, /entries|changes/);
  expect(urls).toHaveLength(4);
  const others = await Promise.all(
    [...urls, `/inspector?agent=${encodeURIComponent(MARKUP)}`].map((url) => app.get(url)),
  );
  for (const html of [text, ...others.map((page) => page.text).filter(Boolean)]) {
    expect(html).toContain('&lt;b id=x&gt;');
    expect(html).not.toMatch(/<b id=x|Hidden|whsec_/);
    expect(html).not.toContain(token);
  }
  expect(await app.store.read(id, 0)).toEqual(before);
});

test('a call with no card says why', async () => {
  const cards = {
    picky: { $if: 'hits', ...titled('A') },
    broken: { toolType: 'productList', uiData: { products: '{{ a }}' } },
  };
  const app = await start({ config: { agents: { shop: { cards } } } });
  const cart = note('Cart', { metadata: { key: 'cart' } });
  const cases = [
    [{ a: 1 }, { tool: 'pickey' }, /no client_side_data and no mapping.*only for &quot;picky/],
    [{ client_side_dta: titled('A') }, { tool: 'other' }, /a key is mistyped/],
    [JSON.stringify(JSON.stringify(cart)), { tool: 'other' }, /its output is text.*encoded twice/s],
    [{ a: 1 }, { tool: 'picky' }, /no \$if held/],
    [{ a: 1 }, { tool: 'broken' }, /what its mapping made was refused/],
    [{ error: 'No' }, { status: 'error' }, /the call failed/],
    [undefined, { status: 'pending', call: 'p' }, /it is still running/],
    [cart, {}, /it was replaced/],
  ];
  for (const [response, query, why] of cases) {
    const { id } = await app.conversation({ agent: 'shop' });
    await app.post(id, response, query);
    await app.post(id, cart);
    expect((await app.get(`/inspector/conversations/${id}`)).text).toMatch(why);
  }
});

test("the editor draws with the call's $input and the conversation's settings", async () => {
  const mapping = titled("{{ $input.query }} {{ format(price, 'money') }}");
  const app = await start({
    config: { agents: { shop: { locale: 'de-DE', currency: 'EUR', cards: { find: mapping } } } },
  });
  const { id } = await app.conversation({ agent: 'shop' });
  const stream = sse(
    { type: 'tool-input-available', toolCallId: 'c', toolName: 'find', input: { query: 'Lampe' } },
    { type: 'tool-output-available', toolCallId: 'c', output: { price: 2 } },
    { type: 'finish' },
  );
  await app.request('POST', `/v1/conversations/${id}/streams/ai-sdk`, stream);
  const [url] = linksIn((await app.get(`/inspector/conversations/${id}`)).text, /mapping$/);
  const { text } = await app.get(url);
  expect(text).toMatch(/Lampe 2,00\s€/);

  const body = new FormData();
  body.set('call', text.match(/name="call" value="([^"]+)"/)[1].replaceAll('&quot;', '"'));
  body.set('response', '{"price": 3}');
  body.set('mapping', JSON.stringify(mapping));
  const redrawn = await fetch(url, { method: 'POST', body, headers: { Cookie: app.Cookie, 'HX-Request': 'true' } });
  expect(await redrawn.text()).toMatch(/Lampe 3,00\s€/);
});

test('lists, conversations and outputs come in bounded pages', async () => {
  const app = await start({ config: { agents: { shop: {} } } });
  const { id } = await app.conversation({ agent: 'shop' });
  await Promise.all(Array.from({ length: 50 }, () => app.conversation()));
  const { text: list } = await app.get('/inspector?agent=');
  expect(list).not.toContain(id);
  expect((await app.get(linksIn(list, /after=/)[0])).text).toContain(id);
  expect(linksIn((await app.get('/inspector?agent=shop')).text, /conversations/)).toHaveLength(1);

  await app.post(id, { long: `${'x'.repeat(500_000)}END` });
  for (let n = 1; n <= 101; n++) await app.post(id, { n }, { tool: `tool${n}` });
  const { text } = await app.get(`/inspector?id=+${id}+`);
  expect(text.length).toBeLessThan(200_000);
  expect(text).not.toMatch(/xEND|tool100/);
  expect((await app.get(linksIn(text, /entries\/\w+$/)[0])).text).toContain('xEND');
  for (const url of linksIn(text, /\?(after|latest)=/)) expect((await app.get(url)).text).toContain('tool101');
  expect((await app.get(linksIn(text, /changes/)[0])).status).toBe(204);
});

test('a missing conversation and a store that is away each have a page', async () => {
  const app = await start({ store: join(temporaryFolder(), 'cuecard.db') });
  expect((await app.get('/inspector')).text).toContain('No conversations');
  for (const id of ['none', '..', '.']) {
    expect((await app.get(`/inspector?id=${id}`)).text, id).toMatch(/<h1>Nothing is here.*expired or been erased/);
  }
  vi.spyOn(app.store, 'list').mockRejectedValue(new StoreUnavailable('down'));
  expect(await app.get('/inspector')).toMatchObject({
    status: 503,
    text: expect.stringContaining('The store is away'),
  });
});

test('JSON is indented with its numbers and keys as they were sent', () => {
  const json = '{"a":12345678901234567890,"a":[],"b":[{},"x, {"]}';
  const text = '{\n  "a": 12345678901234567890,\n  "a": [],\n  "b": [\n    {},\n    "x, {"\n  ]\n}';
  expect(jsonExcerptOf(json, 100)).toEqual({ text, isCut: false });
});

test('a gateway call names the status that its tool answered, and a second call that failed', async () => {
  const api = await startRestShop();
  onTestFinished(api.close);
  api.before = ({ line }) => (line.endsWith('/add') ? [200, {}] : [401, 'Invalid key']);
  // biome-ignore lint/suspicious/noThenProperty: it is a key of the config.
  const tools = { cart: { url: `${api.url}/cart` }, add: { url: `${api.url}/add`, then: { tool: 'cart' } } };
  const app = await start({ config: { agents: { shop: { tools } } } });
  for (const [tool, why] of [
    ['cart', 'The tool answered with the status 401.'],
    ['add', 'its second call failed'],
  ]) {
    const { id } = await app.conversation({ agent: 'shop' });
    await app.request('POST', `/v1/agents/shop/tools/${tool}?conversation=${id}`, {});
    await expect.poll(async () => (await app.get(`/inspector/conversations/${id}`)).text).toContain(why);
  }
});

// biome-ignore-all lint/suspicious/noThenProperty: it is a key of the config.
import { expect, onTestFinished, test } from 'vitest';
import { startApp } from '../support/app.ts';
import { startRestShop } from '../support/rest-shop.ts';

const LONG = '12345678901234567890';

/** An agent with the one tool, whose `url` is given as a path. */
async function start({ url = '/x', ...tool }, options = {}) {
  const api = await startRestShop();
  onTestFinished(api.close);
  api.before = () => [200, {}];
  const tools = { it: { url: api.url + url, ...tool } };
  const app = await startApp({ config: { agents: { shop: { locale: 'de-DE', tools } } }, ...options });
  const call = (body, rest = '', method = 'POST') => app.request(method, `/v1/agents/shop/tools/it${rest}`, body);
  /** What the API gets for a call. */
  async function sent(...request) {
    expect((await call(...request)).status).toBe(200);
    const { line, body } = api.requests.at(-1);
    return `${line.replaceAll('%5B', '[').replaceAll('%5D', ']')} ${body}`.trim();
  }
  return { api, app, call, sent };
}

test('arguments come from a body or a query, and go as the method says', async () => {
  const put = await start({ url: '/carts/{cart}/lines/{line}.json', method: 'put' });
  expect(await put.sent({ cart: 'a/b?c#é %2e', line: 0, note: null })).toBe(
    'PUT /carts/a%2Fb%3Fc%23%C3%A9%20%252e/lines/0.json {"note":null}',
  );
  expect(await put.sent(undefined, '?cart=c&line=1&tag=a&tag=b+c&conversation=none', 'GET')).toBe(
    'PUT /carts/c/lines/1.json {"tag":["a","b c"]}',
  );
  expect(put.api.requests[1].headers['content-type']).toBe('application/json');
  expect(await put.sent({ line: 2 }, '/more?cart=c&line=1')).toBe('PUT /carts/c/lines/2.json/more {}');

  const get = await start({ method: 'GET' });
  const nested = {
    q: 'a&b=c +',
    tag: ['x', 2],
    price: { max: 5 },
    lines: [{ sku: 'k' }],
    no: null,
    none: [],
    on: false,
  };
  expect(await get.sent(nested)).toBe('GET /x?q=a%26b%3Dc%20%2B&tag=x&tag=2&price[max]=5&lines[0][sku]=k&on=false');
  expect(get.api.requests[0].headers['content-type']).toBeUndefined();
  expect(await (await start({ url: '/{id}' })).sent({ id: 1, a: 2 }, '', 'PATCH')).toBe('PATCH /1 {"a":2}');
});

test('a query that the URL fixes cannot be overridden', async () => {
  const { sent } = await start({ url: '/x?shop=1&page[size]=5', method: 'DELETE' });
  expect(await sent({ shop: 2, SHOP: [3], 'shop[]': 4, page: { size: 9, number: 2 }, shops: 1 }, '?page=7')).toBe(
    'DELETE /x?shop=1&page[size]=5&page[number]=2&shops=1',
  );
  expect(await sent({ page: 7, shop: { a: 1 } })).toBe('DELETE /x?shop=1&page[size]=5');
});

test('an argument that cannot fill its part, or cannot be read, is an error and no call', async () => {
  const { api, call } = await start({ url: '/carts/{cart}/lines', method: 'GET' }, { maxResultBytes: 2000 });
  for (const cart of [
    '.',
    '..',
    '../a',
    'a/..',
    'a\\..\\b',
    '%2e%2e',
    '..;',
    '',
    ' ',
    null,
    undefined,
    {},
    ['a'],
    '\ud800',
  ]) {
    const { status, json } = await call({ cart });
    expect([status, json.error]).toEqual([422, expect.stringMatching(/^The tool was not called.*"cart"/)]);
  }
  expect(await call('cart=1')).toMatchObject({ status: 400, json: { error: expect.stringMatching('must be JSON') } });
  expect((await call({ cart: 1, ['n'.repeat(100)]: Array(100).fill(1) })).status).toBe(413);
  expect(api.requests).toEqual([]);
});

test('"arguments" leaves out what is missing, keeps the nulls that were meant, and may fill the URL', async () => {
  const { sent, call } = await start({
    url: '/{shop}/{id}',
    arguments: { id: '{{ item.id }}', size: '{{ variant }}', off: null, item: '{{ item }}', list: ['{{ no }}', 1] },
  });
  expect(await sent({ shop: 's', item: { id: 7, note: null }, extra: 1 })).toBe(
    'POST /s/7 {"off":null,"item":{"id":7,"note":null},"list":[1]}',
  );
  expect((await call({ shop: 's', id: 8 })).status).toBe(422);
});

test('an argument that "to_number" cannot read is refused, and not left out', async () => {
  const { api, sent, call } = await start({ arguments: { qty: '{{ to_number(qty) }}', n: '{{ to_number(n) || n }}' } });
  for (const qty of ['two', '1,5'])
    expect(await call({ qty })).toMatchObject({
      status: 422,
      json: { error: expect.stringMatching(/to_number\(qty\).*no number/) },
    });
  expect(api.requests).toEqual([]);
  expect(await sent({ qty: '', n: 'all' })).toBe('POST /x {"n":"all"}');
});

test('long integers keep their digits and their type, in a path, a query, a body and a reply', async () => {
  const body = `{"id":${LONG},"n":[${LONG}]}`;
  expect(await (await start({ url: '/{id}', method: 'GET' })).sent(body)).toBe(`GET /${LONG}?n=${LONG}`);
  expect(await (await start({ url: '/{id}' })).sent(body, '?a=1')).toBe(`POST /${LONG} {"a":"1","n":[${LONG}]}`);
  const template = { n: '{{ n }}', text: '{{ to_string(id) }}', ref: '#{{ id }}' };
  const { api, call } = await start({ arguments: template, reply: template });
  api.before = () => [200, body];
  const made = `{"n":[${LONG}],"text":"${LONG}","ref":"#${LONG}"}`;
  expect([(await call(body)).text, api.requests[0].body]).toEqual([made, made]);
});

test('Vapi and Retell get the same rules, and a reply to a 204', async () => {
  const tool = { url: '/lines/{line}', method: 'DELETE', failIf: 'errors', reply: { gone: '{{ $input.line }}' } };
  const vapi = await start({ ...tool, protocol: 'vapi' });
  vapi.api.before = ({ line }) => (line === 'DELETE /lines/1' ? [204] : [200, { errors: ['Locked'] }]);
  const toolCallList = [{ line: 1 }, '{"line":2}', {}].map((input, at) => ({ id: `c${at}`, arguments: input }));
  expect((await vapi.call({ message: { toolCallList } })).json.results).toEqual([
    { toolCallId: 'c0', result: '{"gone":1}' },
    { toolCallId: 'c1', error: expect.stringMatching(/failed.*Locked/) },
    { toolCallId: 'c2', error: expect.stringMatching(/"line".*is missing/) },
  ]);
  const retell = await start({ ...tool, protocol: 'retell' });
  retell.api.before = ({ line }) => (line === 'DELETE /lines/3' ? [204] : [404]);
  expect(await retell.call({ name: 'it', args: { line: 3 } })).toMatchObject({ status: 200, json: { gone: 3 } });
});

test('a tool with rules for its response alone gets the request as it came, braces in its query included', async () => {
  const { api, call, sent } = await start({ url: '/x?q={me}', failIf: 'errors' });
  expect(await sent('not { JSON', '/a%20b?z=1+2', 'PUT')).toBe('PUT /x/a%20b?q={me}&z=1+2 not { JSON');
  api.before = () => [202, '{ "a": 1.50, "errors": [] }'];
  expect(await call({})).toMatchObject({ status: 202, text: '{ "a": 1.50, "errors": [] }' });
  api.before = () => [204];
  expect(await call({})).toMatchObject({ status: 204, text: '' });
});

test('a reply is in the locale of its conversation, and what fails in it is logged by its place alone', async () => {
  const { api, app, call } = await start({ reply: { n: "{{ format(n, 'number') }}", bad: '{{ abs(secret) }}' } });
  api.before = () => [200, { n: 1234.5, secret: 'private-value' }];
  const { id } = await app.conversation({ agent: 'shop', locale: 'en-US' });
  expect((await call({})).json).toEqual({ n: '1.234,5', bad: null });
  expect((await call({}, `?conversation=${id}`)).json.n).toBe('1,234.5');
  expect(app.logs.join()).toContain('"paths":["tools.it.reply.bad"]');
  expect(app.logs.join()).not.toContain('private-value');
});

test('past a limit, a reply still says that the call worked, and "failIf" does not guess', async () => {
  const [replying, judging] = await Promise.all(
    [{ reply: '{{ [*].a }}' }, { failIf: '[?a]' }].map((tool) => start(tool, { maxMappingSteps: 20 })),
  );
  for (const { api } of [replying, judging]) api.before = () => [200, Array(50).fill({ a: false })];
  expect(await replying.call({})).toMatchObject({ status: 200, json: { status: 'done' } });
  expect(await judging.call({})).toMatchObject({ status: 502, json: { error: expect.stringMatching('failIf') } });
});

test.each([
  [{ url: 'https://{shop}.example/x' }, 'url: may have {name} only in its path'],
  [{ url: 'https://a.example/x?id={id}', method: 'GET' }, 'url: may have {name} only in its path'],
  [{ url: 'https://a.example/{{ id }}', method: 'GET' }, 'url: must write'],
  [{ url: 'nonsense' }, 'url: must be an http'],
  [{ method: 'FETCH' }, 'method:'],
  [{ arguments: 'sku' }, 'arguments: must be an object'],
  [{ arguments: { a: ['{{ b[ }}'] } }, 'arguments.a[0]: {{ b[ }} cannot be read'],
  [{ failIf: 'a ==' }, 'failIf: {{ a == }} cannot be read'],
  [{ reply: { a: '{{ $then.a }}' } }, 'reply.a: {{ $then.a }} cannot be read: there is no variable $then'],
  [{ then: { tool: 'get', arguments: { a: '{{ a' } } }, 'then.arguments.a:'],
  [{ then: { tool: 'constructor' } }, 'then.tool: "constructor" is not among'],
  [{ then: { tool: 'pick' } }, 'then.tool: "pick" is built in'],
  [{ then: { tool: 'chained' } }, 'then.tool: "chained" has a "then" of its own'],
  [{ then: { tool: 'it' } }, 'then.tool: "it" has a "then" of its own'],
])('%j stops the start, with its place', async (tool, message) => {
  const url = 'https://a.example/x';
  const others = { get: { url }, pick: { builtin: 'answer' }, chained: { url, then: { tool: 'get' } } };
  const config = { agents: { shop: { tools: { it: { url, ...tool }, ...others } } } };
  await expect(startApp({ config })).rejects.toThrow(`agents.shop.tools.it.${message}`);
});

import { expect, test } from 'vitest';
import { KEY, note, startApp } from '../../support/app.ts';
import { toolResponse } from '../../support/cards.ts';

const nested = (depth) => `${'['.repeat(depth)}${']'.repeat(depth)}`;
const products = (count) => toolResponse('productList', { products: Array(count).fill({ name: 'Arc' }) });

test('a repeat changes nothing, and a different final result is 409', async () => {
  const server = await startApp();
  const { id, token } = await server.conversation();
  expect((await server.post(id, note('first'), { call: 'a' })).json).toEqual({ call: 'a', warnings: [] });
  expect((await server.post(id, JSON.stringify(note('first'), null, 2), { call: 'a' })).status).toBe(200);
  expect((await server.post(id, note('other'), { call: 'a' })).status).toBe(409);
  expect((await server.read(token)).cards).toEqual([expect.stringContaining('first')]);
});

test.each([{ response: 'plain' }, { client_side_data: null }, [1], '"text"', 'null'])(
  'a response with no card draws nothing and is no error: %j',
  async (response) => {
    const server = await startApp();
    const { id, token } = await server.conversation();
    expect(await server.post(id, response)).toMatchObject({ status: 200, json: { warnings: [] } });
    expect((await server.read(token)).raw).not.toContain('<article');
  },
);

test.each([
  [JSON.stringify(JSON.stringify(note('a'))), 'encoded twice'],
  [note('a').client_side_data, 'belong inside'],
  [{ client_side_date: {} }, 'spelled'],
  [toolResponse('productsList', {}), 'nearest is "productList"'],
  [note('a', { audioResponse: { text: 'word '.repeat(200) } }), 'long to listen to'],
])('a likely mistake gets advice: %#', async (response, advice) => {
  const server = await startApp();
  const { json } = await server.post((await server.conversation()).id, response);
  expect(json.warnings).toEqual([{ path: expect.any(String), message: expect.stringContaining(advice) }]);
});

test.each([
  ['broken JSON', '{"a":', 400, 'cannot be read'],
  ['no body', '', 400, 'empty'],
  ['UTF-16', new Uint8Array(Buffer.from('\ufeff{}', 'utf16le')), 400, 'UTF-8'],
  ['no toolType', { client_side_data: {} }, 422, 'client_side_data.toolType'],
  ['a wrong shape', toolResponse('productList', { products: 3 }), 422, 'client_side_data.uiData.products'],
  ['too many bytes', JSON.stringify('x'.repeat(1024 * 1024)), 413, 'CUECARD_MAX_RESULT_BYTES'],
  ['too deep', nested(65), 413, 'CUECARD_MAX_JSON_DEPTH'],
  ['far too deep', nested(400_000), 413, 'CUECARD_MAX_JSON_DEPTH'],
  ['too many items', products(501), 413, 'CUECARD_MAX_ITEMS'],
  ['too many rows', toolResponse('dataTable', { rows: Array(10_001).fill([1]) }), 413, 'CUECARD_MAX_ROWS'],
])('%s is refused with its cause; nothing is stored and the stream goes on', async (_, body, status, cause) => {
  const server = await startApp();
  const { id, token } = await server.conversation();
  const stream = await server.read(token);
  const refused = await server.post(id, body, { call: 'a' });
  expect(refused.headers.get('Content-Type')).toBe('application/problem+json');
  expect(refused).toMatchObject({ status, json: { status }, text: expect.stringContaining(cause) });
  await server.post(id, note('after'), { call: 'a' });
  await stream.until(1);
  expect(stream.cards).toEqual([expect.stringContaining('after')]);
});

test('an endless body is refused at the limit', async () => {
  const server = await startApp({ maxResultBytes: 1000 });
  const body = new ReadableStream({ start: (output) => output.enqueue(new Uint8Array(2000)) });
  const headers = { Authorization: `Bearer ${KEY}` };
  const response = await fetch(`${server.url}/v1/render`, { method: 'POST', headers, body, duplex: 'half' });
  expect(response.status).toBe(413);
});

test('a full conversation refuses by the name of its limit, but still takes a retry', async () => {
  const server = await startApp({ maxConversationEntries: 2, maxConversationBytes: 400 });
  const { id } = await server.conversation();
  await server.post(id, note('a'), { call: 'a' });
  expect((await server.post(id, note('x'.repeat(400)))).text).toContain('CUECARD_MAX_CONVERSATION_BYTES');
  expect((await server.post(id, note('b'))).status).toBe(200);
  expect((await server.post(id, note('c'))).text).toContain('CUECARD_MAX_CONVERSATION_ENTRIES');
  expect((await server.post(id, note('a'), { call: 'a' })).status).toBe(200);
});

test('a byte-order mark and the content type of curl change nothing', async () => {
  const server = await startApp();
  const body = JSON.stringify(note('a+b=c&d é'));
  const headers = { 'Content-Type': 'application/x-www-form-urlencoded' };
  const clean = await server.request('POST', '/v1/render', body);
  expect(clean.text).toContain('a+b=c&amp;d é');
  expect((await server.request('POST', '/v1/render', `\ufeff${body}`, { headers })).text).toBe(clean.text);
});

test('an id too long for a double keeps its digits', async () => {
  const server = await startApp();
  const body = '{"client_side_data":{"toolType":"dataTable","uiData":{"rows":[[1234567890123456789]]}}}';
  expect((await server.request('POST', '/v1/render', body)).text).toContain('1234567890123456789');
});

test.each(['__proto__', 'constructor', '../views/demo', './product-list'])(
  'toolType %s is just a name',
  async (name) => {
    const server = await startApp();
    expect((await server.request('POST', '/v1/render', toolResponse(name, { a: 1 }))).text).toContain('"generic"');
  },
);

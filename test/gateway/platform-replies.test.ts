import { once } from 'node:events';
import { createServer } from 'node:http';
import * as fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { defaultLimits } from '../../src/config/limits.ts';
import { platforms } from '../../src/gateway/platforms/index.ts';
import { startApp } from '../support/app.ts';
import { seeded } from '../support/arbitraries.ts';

const open = (name, sent) =>
  platforms[name]({ headers: new Headers(), body: Buffer.from(JSON.stringify(sent)) }, defaultLimits);
const forRetell = (text, type = 'application/json') =>
  Buffer.from(open('retell', {}).fit({ status: 200, type, body: Buffer.from(text) }).body).toString();
const rows = (count) => Array.from({ length: count }, (_, at) => ({ title: `Lamp ${at}.`, snippet: 'é'.repeat(300) }));

test('Vapi may call the arguments "parameters"', () => {
  const named = { name: 'lamps', parameters: { room: 'hall' } };
  const toolCallList = [
    { id: 'a', ...named },
    { id: 'b', function: named },
    { id: 'c', ...named, parameters: { type: 'object' }, function: { arguments: '{"room":"hall"}' } },
  ];
  const { calls } = open('vapi', { message: { toolCallList } });
  expect(calls.map(({ body }) => String(body))).toEqual(Array(3).fill('{"room":"hall"}'));
});

test('Retell gets a long reply as shorter JSON that says so, and the visitor gets the whole card', async () => {
  const uiData = { rows: rows(60), pagination: false };
  const own = { ids: Array.from({ length: 60 }, (_, at) => at), total: 60 };
  const tool = createServer((_request, response) => {
    response.setHeader('Content-Type', 'application/json');
    response.end(JSON.stringify({ client_side_data: { toolType: 'dataTable', uiData }, ...own }));
  }).listen(0, '127.0.0.1');
  await once(tool, 'listening');
  onTestFinished(() => tool.close());
  const lamps = { url: `http://127.0.0.1:${tool.address().port}/`, protocol: 'retell' };
  const app = await startApp({ config: { agents: { shop: { tools: { lamps } } } } });
  const { id, token } = await app.conversation({ agent: 'shop' });
  const call = { metadata: { cuecard_conversation: id } };
  for (const body of [{ name: 'lamps', call, args: {} }, { room: 'hall' }]) {
    const { text, json } = await app.request('POST', '/v1/agents/shop/tools/lamps', body);
    expect(text.length).toBeLessThanOrEqual(15_000);
    expect(text.length).toBeGreaterThan(14_000);
    expect(json).toMatchObject({ ...own, cuecard_note: expect.stringContaining('shortened') });
    const kept = json.client_side_data.uiData.rows;
    expect(kept).toEqual([...rows(kept.length - 1), `… ${61 - kept.length} more`]);
  }
  expect((await app.read(token)).raw).toContain('Lamp 59.');
});

test('a reply to Retell that fits is untouched, and a shortened one keeps digits and whole characters', () => {
  const fitting = `{ "a": "${'é'.repeat(14_989)}" }`;
  expect(forRetell(fitting)).toBe(fitting);
  expect(forRetell(`{"a":${' '.repeat(15_000)}1}`)).toBe('{"a":1}');
  expect(forRetell(`{"rows":${JSON.stringify(rows(99))},"id":12345678901234567890}`)).toMatch(/12345678901234567890}$/);
  expect(JSON.parse(forRetell(`a${'💡'.repeat(9000)}`, 'text/plain')).response).toMatch(/^a(💡){7000,}…$/u);
});

test('any long reply to Retell is JSON within its limit', async () => {
  const grow = [
    (value) => Array(9000).fill(value),
    (value) => Object.fromEntries(Array.from({ length: 3000 }, (_, at) => [`key${at}`, value])),
    (value) => ({ ['k'.repeat(16_000)]: value }),
    (value) => ({ client_side_data: value, text: '"'.repeat(16_000) }),
  ];
  const property = fc.property(fc.jsonValue({ maxDepth: 1 }), fc.constantFrom(...grow), (value, enlarge) => {
    const text = forRetell(JSON.stringify(enlarge(value)));
    expect(text.length).toBeLessThanOrEqual(15_000);
    expect(JSON.parse(text).cuecard_note).toContain('shortened');
  });
  await fc.assert(property, { ...seeded, numRuns: 20 });
});

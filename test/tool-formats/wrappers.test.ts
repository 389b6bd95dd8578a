import { expect, test } from 'vitest';
import { unwrappers } from '../../src/tool-formats/index.ts';
import { outcomeOfOutput } from '../../src/tool-formats/mcp.ts';
import { note, startApp } from '../support/app.ts';

const card = JSON.stringify(note('Arc lamp'));
const fields = (content, status = 'success') => ({ content, status, tool_call_id: 'c1', name: 'lamps' });
const shapes = {
  serialized: (kwargs) => ({ lc: 1, type: 'constructor', id: ['langchain_core', 'messages', 'ToolMessage'], kwargs }),
  plain: (message) => ({ type: 'tool', ...message }),
  stored: (data) => ({ type: 'tool', data }),
};

test.each(Object.keys(shapes))('a %s LangChain tool message in a stream gives its card or its failure', (name) => {
  const inMcp = JSON.stringify({ content: [{ type: 'text', text: card }] });
  for (const send of [shapes[name], (message) => JSON.stringify(shapes[name](message))]) {
    for (const content of [card, [{ type: 'text', text: card }], inMcp])
      expect(outcomeOfOutput(send(fields(content)))).toMatchObject({ status: 'success', text: card });
    expect(outcomeOfOutput(send(fields('No stock.', 'error')))).toEqual({
      status: 'error',
      text: '{"error":"No stock."}',
    });
  }
});

test.each([{ format: 'langchain' }, {}])('a LangChain tool message that is posted with %o is drawn', async (query) => {
  const app = await startApp();
  for (const shape of Object.values(shapes)) {
    const { id, token } = await app.conversation();
    const posted = await app.post(id, shape(fields(card)), query);
    expect(posted.json).toEqual({ call: query.format ? 'c1' : expect.any(String), warnings: [] });
    await app.post(id, shape(fields(JSON.stringify(note('Broken lamp')), 'error')), { ...query, call: 'c2' });
    const { cards, raw } = await app.read(token);
    expect(cards).toEqual([expect.stringContaining('Arc lamp'), expect.stringContaining('error')]);
    expect(raw).not.toContain('Broken lamp');
  }
});

test('format=langchain names what it takes, and a record that is only like a tool message stays whole', () => {
  const record = { type: 'tool', name: 'Hammer', status: 'error', content: 'Steel' };
  expect(() => unwrappers.langchain(record)).toThrow(/one "ToolMessage"/);
  expect(outcomeOfOutput(record)).toMatchObject({ status: 'success', text: JSON.stringify(record) });
});

test('an MCP result may hold its JSON in an embedded resource', () => {
  const resource = (text) => ({ type: 'resource', resource: { uri: 'shop://lamps', text } });
  const result = { content: [{ type: 'text', text: 'One lamp.' }, resource(card)] };
  expect(unwrappers.mcp(result).text).toBe(card);
  expect(outcomeOfOutput(result).text).toBe(card);
  expect(unwrappers.mcp({ content: [resource('{"stock":3}')] }).text).toBe('{"stock":3}');
  expect(unwrappers.mcp({ content: [{ type: 'text', text: '{"a":1}' }, resource('Manual')] }).text).toBe('{"a":1}');
});

test('an Anthropic result whose status is "failed" is a failure', () => {
  const block = { type: 'tool_result', tool_use_id: 'c1', status: 'failed', content: 'No stock.' };
  expect(unwrappers.anthropic(block)).toEqual({ call: 'c1', status: 'error', text: '{"error":"No stock."}' });
});

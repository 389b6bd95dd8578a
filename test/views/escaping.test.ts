import { parseFragment } from 'parse5';
import { expect, test } from 'vitest';
import { Controls } from '../../src/cards/controls.ts';
import { startApp } from '../support/app.ts';
import { draw, toolResponse, widgetControls } from '../support/cards.ts';

// The views that every layout shares. test/layouts/escaping.test.ts tries the layouts' own templates.
const HOSTILE = `a" pwn="1' pwn='2"><pwn>z`;

const choices = (prompt, label) => toolResponse('choiceList', { prompt, options: [{ label, value: 'one' }, 'two'] });
const speaking = (toolType, uiData) => ({ client_side_data: { toolType, uiData, audioResponse: { text: 'SAID' } } });

/** Fails unless the text is there whole, in a text node or an attribute's value, and has added no markup. */
function expectOnlyText(html) {
  const within = (node) => [node, ...(node.childNodes ?? []).flatMap(within)];
  const parts = within(parseFragment(html)).flatMap((node) => [
    { name: node.nodeName, value: node.value },
    ...(node.attrs ?? []),
  ]);
  expect(parts.filter(({ name }) => name.includes('pwn'))).toEqual([]);
  expect(parts.map(({ value }) => value)).toContainEqual(expect.stringContaining(HOSTILE));
}

const ON_THE_STREAM = {
  'audio text': ({ post }) => post(speaking('summary', {})),
  'the audio text of a refused card': ({ push }) =>
    push({ type: 'tool-output-available', toolCallId: 'a', output: speaking('productList', { products: 'no list' }) }),
  "a visitor's line": ({ send }) => send('messages', { role: 'user', text: 'SAID' }),
  "an assistant's line": ({ send }) => send('messages', { role: 'assistant', text: 'SAID' }),
  "a receipt's question": ({ answer }) => answer(choices('SAID', 'One')),
  "a receipt's answer": ({ answer }) => answer(choices('Which?', 'SAID')),
};

test.each(Object.entries(ON_THE_STREAM))('%s stays text', async (_, act) => {
  const server = await startApp();
  const { id, token } = await server.conversation();
  const hostile = (value) => JSON.stringify(value).replace('"SAID"', JSON.stringify(HOSTILE));
  const send = (path, body) => server.request('POST', `/v1/conversations/${id}/${path}`, hostile(body));
  const post = (response) => send('results?call=a', response);
  const push = (event) => {
    const input = { type: 'tool-input-available', toolCallId: 'a', toolName: 'find', input: {} };
    const body = [input, event, { type: 'finish' }].map((each) => `data: ${hostile(each)}\n\n`).join('');
    return server.request('POST', `/v1/conversations/${id}/streams/ai-sdk`, body);
  };
  const answer = async (question) => {
    await post(question);
    return server.request('POST', '/v1/widget/cards/a/answer', { value: 'one' }, { key: token });
  };
  expect(await act({ send, post, push, answer })).toMatchObject({ status: 200 });
  expectOnlyText((await server.read(token)).cards.at(-1));
});

test("an answer's error stays text", () => {
  const rejected = { value: 'three', errors: [{ path: 'value', message: HOSTILE }] };
  expectOnlyText(draw(choices('Which?', 'One'), { controls: widgetControls, rejected }).html);
});

test('a query that found nothing stays text', () => {
  expectOnlyText(draw(toolResponse('searchResults', { query: HOSTILE, results: [] })).html);
});

test("the query of a site's own page stays text in a search form", () => {
  const controls = new Controls(`/orders?${new URLSearchParams({ tab: HOSTILE, [HOSTILE]: '1' })}`, false);
  const table = toolResponse('dataTable', { headers: ['Item'], rows: [['Lamp']], searchable: true });
  expectOnlyText(draw(table, { controls }).html);
});

// Each parser either refuses its input with a Problem, or gives an output whose size is bounded by the input's.
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { eventsOf } from '../../src/agents/protocols/event-stream.ts';
import { History } from '../../src/agents/protocols/history.ts';
import { protocols } from '../../src/agents/protocols/index.ts';
import { answerInputOfForm, checkAnswer } from '../../src/cards/answer.ts';
import { viewSchema } from '../../src/cards/controls.ts';
import { contextFor } from '../../src/cards/draw.ts';
import { defaultLimits as limits } from '../../src/config/limits.ts';
import { resumeFrom } from '../../src/conversation/cursor.ts';
import * as fields from '../../src/fields/index.ts';
import { parseJson } from '../../src/fields/json.ts';
import { readWith } from '../../src/fields/reading.ts';
import { Problem } from '../../src/lib/problem.ts';
import { unwrappers } from '../../src/tool-formats/index.ts';
import { markdownToHtml, speakable } from '../../src/views/markdown.ts';
import { draw, layouts, toolResponse, widgetControls } from '../support/cards.ts';
import { anyValue, damagedText, damagedValue, soup } from './fuzz-inputs.ts';

const SEEDS = (process.env.SEEDS ?? '1').split(',').map(Number);
const RUNS = Number(process.env.RUNS ?? 2000);
/** Escaping and markup multiply an input by less than this. */
const GROWTH = 50;

const sizeOf = (value) => JSON.stringify(value)?.length ?? 0;

/** `frame` is what the output may hold whatever the input, such as a calendar's grid. */
async function fuzz(inputs, parse, frame = 1000) {
  let accepted = 0;
  const property = fc.asyncProperty(inputs, async (input) => {
    let output: unknown;
    try {
      output = await parse(input);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      expect(error.status).toBeLessThan(500);
      return;
    }
    accepted++;
    expect(sizeOf(output)).toBeLessThan(frame + GROWTH * sizeOf(input));
  });
  for (const seed of SEEDS) await fc.assert(property, { seed, numRuns: RUNS });
  // Inputs that are all refused at the door would prove nothing.
  expect(accepted).toBeGreaterThan(RUNS / 50);
}

const WRITTEN = [
  ...['2027-03-14T02:30:00-08:00', '2027-03-05T09:00[Europe/Paris]', 'Fri, 5 March 2027 at 9:30 pm', '05.03.2027'],
  ...['09:00-09:30', '-R$ 1.240,50', '$1.2K', '4.5/5', '+1 503 555 0142 ext. 12', 'https://shop.example/a?b=c'],
];
const written = damagedText(WRITTEN);
const viewer = fc.record({
  locale: fc.constantFrom('en-US', 'de', 'ar-EG', 'ja', 'th', 'fa'),
  timeZone: fc.constantFrom('UTC', 'America/Los_Angeles', 'Pacific/Kiritimati'),
  view: fc
    .record({
      q: fc.option(soup),
      sort: fc.constantFrom('', '1', '-2', '3'),
      page: fc.nat(3),
      month: fc.constantFrom('', '0000-01', '2027-03', '9999-12'),
    })
    .map((view) => viewSchema.parse(view)),
});
const now = Date.UTC(2027, 0);
const options = { controls: widgetControls, now, baseUrl: 'https://shop.example/' };
const card = JSON.stringify(toolResponse('summary', { status: 'Sent', items: [{ label: 'Total', value: 1.5 }] }));

test('JSON', () =>
  fuzz(damagedText([card, '[[1e5,-0.1,"\\u00e9",12345678901234567890]]']), (text) => parseJson(text, limits)));

test.each(Object.entries(fields).filter(([, field]) => 'safeParse' in field))('the field %s', (_, field) =>
  fuzz(fc.oneof(anyValue, written), (value) => readWith(field, value, [], { limits })),
);

test('cells, sorted and searched', () =>
  fuzz(
    fc.tuple(fc.array(fc.array(fc.oneof(written, anyValue), { maxLength: 3 }), { maxLength: 5 }), viewer),
    ([rows, who]) => draw(toolResponse('dataTable', { rows }), { ...options, ...who }).html,
    5000,
  ));

describe.each([...layouts.byName.values()])('the layout $name', ({ examples, answer }) => {
  const responses = examples.map(({ response }) => ({ client_side_data: response.client_side_data }));

  test('its examples', () =>
    fuzz(
      fc.tuple(damagedValue(responses), viewer),
      ([response, who]) => draw(response, { ...options, ...who }).html,
      50_000,
    ));

  if (!answer) return;
  test('form bodies', async () => {
    const forms = responses.map((response) => {
      const { card, html } = draw(response, options);
      const controls = [...html.matchAll(/<(?:input|button|select|textarea)\b[^>]*>/g)].map(([tag]) => tag);
      const pairs = controls.map((tag) => ['name', 'value'].map((name) => tag.match(` ${name}="([^"]*)"`)?.[1] ?? ''));
      const pair = fc.tuple(
        fc.constantFrom(['answer', 'cancel'], ...pairs),
        fc.option(fc.oneof(written, soup), { freq: 2 }),
      );
      const body = fc
        .array(pair)
        .map((sent) => sent.map(([[name, own], other]) => `${name}=${other ?? own}`).join('&'));
      return { card, body };
    });
    const bodies = fc.oneof(...forms.map(({ body }, index) => fc.tuple(fc.constant(index), body)));
    await fuzz(bodies, ([index, body]) => {
      const { card } = forms[index];
      const input = answerInputOfForm(card, new URLSearchParams(body));
      return checkAnswer(card, input, contextFor(card, { id: 'card', ...options }));
    });
  });
});

const blocks = [{ type: 'text', text: card }];
test.each([
  [
    'mcp',
    [
      { content: blocks, isError: false },
      { content: [], structuredContent: JSON.parse(card) },
    ],
  ],
  [
    'openai',
    [
      { type: 'function_call_output', call_id: 'a', output: card },
      { role: 'tool', content: blocks },
    ],
  ],
  [
    'anthropic',
    [{ role: 'user', content: [{ type: 'tool_result', tool_use_id: 'a', content: blocks, is_error: false }] }],
  ],
])('the tool format %s', (name, samples) => fuzz(damagedValue(samples), unwrappers[name]));

const call = { toolCallId: 'c' };
const REPLIES = {
  'ai-sdk': [
    { type: 'start', messageId: 'm' },
    { type: 'start-step' },
    { type: 'text-start', id: 't' },
    { type: 'text-delta', id: 't', delta: 'Hello' },
    { type: 'text-end', id: 't' },
    { type: 'tool-input-start', ...call, toolName: 'find' },
    { type: 'tool-input-available', ...call, toolName: 'find', input: { q: 'lamp' } },
    { type: 'tool-approval-request', ...call, approvalId: 'a' },
    { type: 'tool-output-available', ...call, output: { content: blocks }, preliminary: true },
    { type: 'tool-output-error', ...call, errorText: 'Failed' },
    { type: 'finish' },
  ],
  'ag-ui': [
    { type: 'TEXT_MESSAGE_START', messageId: 'm', role: 'assistant' },
    { type: 'TEXT_MESSAGE_CONTENT', messageId: 'm', delta: 'Hello' },
    { type: 'TEXT_MESSAGE_END', messageId: 'm' },
    { type: 'TOOL_CALL_START', ...call, toolCallName: 'find', parentMessageId: 'm' },
    { type: 'TOOL_CALL_ARGS', ...call, delta: '{}' },
    { type: 'TOOL_CALL_RESULT', ...call, messageId: 'r', content: card },
    { type: 'RUN_FINISHED' },
  ],
};
const framed = (events) => events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join('');

test.each(Object.keys(protocols))('a reply in %s', (name) => {
  const events = REPLIES[name];
  const reordered = fc.array(fc.constantFrom(...events));
  const bodies = fc.oneof(damagedValue([events]).map(framed), reordered.map(framed), damagedText([framed(events)]));
  return fuzz(fc.tuple(bodies, fc.nat(500)), async ([body, cut]) => {
    const bytes = Buffer.from(body);
    const history = new History();
    const read = protocols[name].reader(history, limits);
    const chunks = ReadableStream.from([bytes.subarray(0, cut), bytes.subarray(cut)]);
    const output = await Array.fromAsync(eventsOf(chunks, limits), (event) => read(event));
    const exchange = { conversation: 'c', turn: 't', body: {}, withHistory: true };
    return [output, protocols[name].buildRequest(history, { id: 'next', text: 'Thanks' }, exchange)];
  });
});

test('cursors', () =>
  fuzz(damagedText(['abc.12', 'abc.99']), (cursor) => {
    const seq = resumeFrom(cursor, { state: { epoch: 'abc' }, head: { seq: 20 } });
    expect([undefined, ...Array(21).keys()]).toContain(seq);
  }));

const MARKDOWN = [
  '| a | b |\n|--:|-|\n| 1 | 2<br> |',
  '1. **a** _b_\n   - `c`\n\n> [d](/e "f")',
  '[a]: https://x.example\n\n[a] ![a]',
];
test('Markdown', () => fuzz(fc.oneof(soup, damagedText(MARKDOWN)), (text) => [markdownToHtml(text), speakable(text)]));

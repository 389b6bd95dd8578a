import { ElicitRequestFormParamsSchema } from '@modelcontextprotocol/sdk/types.js';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { answerInputOfForm, checkAnswer } from '../../src/cards/answer.ts';
import { contextFor } from '../../src/cards/draw.ts';
import { render } from '../../src/render/render.ts';
import { startApp } from '../support/app.ts';
import { draw, widgetControls } from '../support/cards.ts';

const asking = (answerSchema, rest = {}) => ({ client_side_data: { toolType: 'booking', answerSchema, ...rest } });
const object = (properties, rest = {}) => ({ type: 'object', properties, ...rest });
const nested = object({ seats: { type: 'array', items: object({ row: { type: 'integer' } }, { required: ['row'] }) } });

/** The answer to a value, or to a posted form, or else its errors by path. */
function answer(schema, sent, viewer = {}) {
  const { card } = draw(asking(schema));
  const input = sent instanceof URLSearchParams ? answerInputOfForm(card, sent) : { action: 'submit', value: sent };
  try {
    return checkAnswer(card, input, contextFor(card, { id: 'card', ...viewer }));
  } catch (error) {
    if (error.status !== 422) throw error;
    return Object.fromEntries(error.errors.map(({ path, message }) => [path, message]));
  }
}
const posted = (fields) =>
  new URLSearchParams(
    Object.entries(fields).flatMap(([name, all]) => [all].flat().map((one) => [`value.${name}`, one])),
  );

test("zod's schema is a form whose value zod takes", () => {
  const model = z.object({
    firstName: z.string().min(2),
    email: z.email().nullable(),
    guests: z.int().min(1),
    budget: z.number().multipleOf(0.01).optional(),
    at: z.iso.datetime(),
    note: z.string().nullable().default('None'),
    floor: z.union([z.literal(1), z.literal('1')]),
    extras: z.array(z.enum(['cake', 'wine'])),
    quiet: z.boolean(),
    terms: z.literal(true),
  });
  const schema = z.toJSONSchema(model);
  const viewer = { locale: 'de', timeZone: 'Europe/Berlin' };
  expect(draw(asking(schema)).warnings).toEqual([]);

  const good = {
    firstName: ' Jo ',
    guests: '2',
    budget: '1.019,99',
    at: '2027-03-09T19:30',
    floor: '#1',
    terms: 'true',
  };
  const { value, text } = answer(schema, posted(good), viewer);
  expect(value).toEqual({
    ...{ firstName: 'Jo', email: null, guests: 2, budget: 1019.99, at: '2027-03-09T18:30:00Z', note: null },
    ...{ floor: 1, extras: [], quiet: false, terms: true },
  });
  expect(model.parse(value)).toEqual(value);
  expect(text).toMatch(/^First name: Jo\nGuests: 2\nBudget: 1019,99\nAt: .*19:30.*Quiet: Nein/s);

  const bad = { firstName: 'J', email: 'jo@', guests: '1,5', budget: 'x', at: '2027-03-28T02:30', extras: 'tea' };
  expect(answer(schema, posted(bad), viewer)).toEqual({
    'value.firstName': 'Verwenden Sie mindestens 2 Zeichen',
    'value.email': expect.stringContaining('E-Mail-Adresse'),
    'value.guests': 'Geben Sie eine ganze Zahl ein',
    'value.budget': 'Geben Sie eine Zahl ein',
    'value.at': 'Geben Sie ein gültiges Datum mit Uhrzeit ein',
    'value.extras': expect.stringContaining('Option'),
    'value.floor': 'Dieses Feld ist erforderlich',
    'value.terms': 'Dieses Feld ist erforderlich',
  });
});

test('a schema in the shapes of pydantic is a form', () => {
  const size = { $ref: '#/$defs/Size' };
  const schema = object(
    {
      name: { type: 'string', pattern: '^(?P<a>\\p{L})+\\-?[\\w-.]*\\Z' },
      size: { ...size, default: 'm' },
      other: { anyOf: [size, { type: 'null' }], default: null },
      count: { anyOf: [{ type: 'integer', minimum: 1 }, { type: 'null' }] },
      from: { type: 'string', format: 'time' },
      price: { anyOf: [{ type: 'number' }, { type: 'string', pattern: '^(?!^[-+.]*$)\\d*$' }] },
      kind: { type: 'string', const: 'x', default: 'x' },
      gift: { anyOf: [{ type: 'boolean' }, { type: 'null' }] },
    },
    { $defs: { Size: { enum: ['s', 'm'], title: 'SizeEnum', type: 'string' } }, required: ['count'], title: 'Order' },
  );
  const { html, warnings } = draw(asking(schema), { controls: widgetControls });
  expect(warnings).toEqual([]);
  expect(html).toMatch(/>Order<.*<option value="m" selected>.*<option value="false">No</s);
  expect(html).not.toMatch(/SizeEnum|value\.kind/);
  expect(answer(schema, posted({ name: 'Zoë', size: 's', from: '09:15', price: '4.5', gift: 'false' })).value).toEqual({
    ...{ name: 'Zoë', size: 's', count: null, from: '09:15:00', price: 4.5, kind: 'x', gift: false },
  });
  expect(answer(schema, { name: '1', other: 'xl', count: 0 })).toEqual({
    'value.name': 'This is not in the expected format',
    'value.other': 'That is not one of the options',
    'value.count': 'Enter 1 or more',
  });
});

test("an MCP elicitation's titles name its options, as text", () => {
  const titled = [
    { const: 'r', title: '<Red>' },
    { const: 'b', title: 'Blue' },
  ];
  const { requestedSchema } = ElicitRequestFormParamsSchema.parse({
    message: 'Colours?',
    requestedSchema: object({
      one: { type: 'string', oneOf: titled, description: '<Hint>' },
      old: { type: 'string', enum: ['g'], enumNames: ['Green'] },
      many: { type: 'array', items: { anyOf: titled }, maxItems: 1, default: ['b'] },
    }),
  });
  const { html, warnings } = draw(asking(requestedSchema), { controls: widgetControls });
  expect(warnings).toEqual([]);
  expect(html).toMatch(/&lt;Red&gt;.*&lt;Hint&gt;.*value="b" part="input" checked/s);
  expect(answer(requestedSchema, posted({ one: 'r', old: 'g', many: 'b' }))).toMatchObject({
    value: { one: 'r', old: 'g', many: ['b'] },
    text: 'One: <Red>\nOld: Green\nMany: Blue',
  });
  expect(answer(requestedSchema, posted({ many: ['r', 'b'] }))).toEqual({ 'value.many': 'Choose at most 1' });
  expect(draw(asking(object({})), { controls: widgetControls }).html).toContain('value="submit"');
  expect(answer(object({}), posted({})).value).toEqual({});
});

const tagged = (kind, rest) => object({ kind: { const: kind }, ...rest });

test.each([
  ['a deep path', nested, { seats: [{ row: 1 }, {}, { row: '2' }] }, ['value.seats[1].row', 'value.seats[2].row']],
  ['no value', {}, undefined, ['value']],
  ['a keyword with no type', { minLength: 3 }, 'ab', ['value']],
  [
    'required with a default',
    object({ a: { default: 1 } }, { required: ['a', 'constructor'] }),
    {},
    ['value.a', 'value.constructor'],
  ],
  [
    "a $ref's sibling",
    { $ref: '#/definitions/a b', maximum: 1, definitions: { 'a b': { type: 'number' } } },
    2,
    ['value'],
  ],
  ['minItems with no items', { type: 'array', minItems: 1 }, [], ['value']],
  ['another key', object({}, { additionalProperties: false }), { 'a/b': 1 }, ['value["a/b"]']],
  ['a condition', JSON.parse('{"if": {"required": ["a"]}, "then": {"required": ["b"]}}'), { a: 1 }, ['value.b']],
  ['a dependency', { dependentRequired: { a: ['b'] } }, { a: 1 }, ['value.b']],
  ["draft 4's bound", { minimum: 1, exclusiveMinimum: true }, 1, ['value']],
  [
    'a tagged union',
    { oneOf: [tagged('a'), tagged('b', { n: { type: 'number' } })] },
    { kind: 'b', n: '' },
    ['value.n'],
  ],
  ['two matches', { oneOf: [{ type: 'number' }, { minimum: 0 }] }, 1, ['value']],
  ['recursion', object({ next: { $ref: '#' } }), { next: { next: 1 } }, ['value.next.next']],
])('JSON is refused at its path: %s', (_, schema, value, paths) => {
  expect(Object.keys(answer(schema, value))).toEqual(paths);
});

test('accepted JSON is not changed', () => {
  const sent = '{"a":" x ","b":null,"__proto__":{"c":1}}';
  const schema = object({ a: { type: 'string' }, b: { type: 'string', nullable: true }, d: { default: 1 } });
  expect(JSON.stringify(answer(schema, JSON.parse(sent)).value)).toBe(sent);
});

test('a check that would never end is stopped, and the next one works', () => {
  const backtracking = { type: 'string', pattern: '^(a+)+$' };
  const doubling = (index) => ({ allOf: Array(20).fill({ $ref: `#/$defs/${index + 1}` }) });
  const $defs = { ...Array.from({ length: 12 }, (_, index) => doubling(index)), 12: {} };
  const stopped = { value: expect.stringContaining('could not be checked') };
  expect(answer(backtracking, `${'a'.repeat(100)}!`)).toEqual(stopped);
  expect(answer({ $ref: '#/$defs/0', $defs }, 1)).toEqual(stopped);
  expect(answer(backtracking, 'aaa').value).toBe('aaa');
});

test('a long pattern is matched in linear time, and one that cannot be gets a warning', () => {
  const pattern = `^(a+)+$|^${'b'.repeat(130)}$`;
  expect(answer({ pattern }, `${'a'.repeat(100)}!`)).toEqual({ value: 'This is not in the expected format' });
  expect(answer({ pattern }, 'aaa').value).toBe('aaa');
  const { warnings } = draw(asking(object({ a: { type: 'string', pattern: `(?!b)${pattern}` } })));
  expect(warnings).toMatchObject([{ message: expect.stringContaining('not enforced') }]);
});

test('what is not enforced gets a warning at its path', () => {
  const a = { type: 'string', format: 'iban', pattern: '(?i)a', maxlength: 3, minLength: 'two', 'x-order': 1 };
  expect(draw(asking(object({ a }))).warnings).toEqual(
    ['format', 'pattern', 'maxlength', 'minLength'].map((keyword) => ({
      path: `client_side_data.answerSchema.properties.a.${keyword}`,
      message: expect.stringContaining('not enforced'),
    })),
  );
});

test.each([
  ['must be a JSON Schema object', asking('yes')],
  ['is no JSON Schema', asking({ name: 'string' })],
  ['a type must be', asking({ type: 'quiz' })],
  ['must name a part', asking({ $ref: 'https://example.com/schema' })],
  ['circle', asking({ anyOf: [{ $ref: '#' }] })],
  ['bytes', asking({ description: 'a'.repeat(70_000) })],
  [
    'deep',
    asking(
      Array(40)
        .fill(0)
        .reduce((items) => ({ items }), {}),
    ),
  ],
  ['property escapes', asking({ pattern: '\\p{L}'.repeat(51) })],
  ['has a layout', asking(nested, { toolType: 'summary' })],
  ['in a stack', asking(null, { toolType: 'stack', uiData: { cards: [asking(nested).client_side_data] } })],
])('a schema is left out: %s', (cause, response) => {
  const { card, warnings, html } = draw(response, { controls: widgetControls });
  expect(warnings).toContainEqual({
    path: expect.stringContaining('answerSchema'),
    message: expect.stringContaining(cause),
  });
  expect(card.layout.answer).toBeUndefined();
  expect(html).not.toContain('<form');
});

test('a schema that is not flat gets the generic view and Cancel, also where output is withheld', () => {
  const response = asking(nested, { toolType: 'cart', uiData: { flight: 'LM204' } });
  const { html, warnings } = render(response, { controls: '/seats' });
  expect(warnings).toEqual([{ path: 'client_side_data.answerSchema', message: expect.stringContaining('"seats"') }]);
  expect(html).toMatch(/LM204.*action="\/seats\?".*value="cancel"/s);
  expect(html).not.toContain('value="submit"');
  expect(render(response).html).not.toContain('<form');
  expect(draw(response, { controls: widgetControls, withholdsOutput: true }).html).toContain('value="cancel"');
});

test('a wait ends with the answer to a card that was read again from the store', async () => {
  const { conversation, post, request, read } = await startApp();
  const { id, token } = await conversation({ shareOutput: false });
  const stream = await read(token);
  const response = asking(object({ guests: { type: 'integer' } }), { uiData: { secret: 'margin' } });
  const held = post(id, response, { wait: 20 });
  await stream.until(1);
  const send = (value) => request('POST', `/v1/conversations/${id}/calls/latest/answer`, { value });
  expect((await send({ guests: '2' })).json.errors).toEqual([
    { path: 'value.guests', message: 'Enter a whole number' },
  ]);
  await send({ guests: 2 });
  expect((await held).json).toMatchObject({ warnings: [], answer: { value: { guests: 2 }, text: 'Guests: 2' } });
  await stream.until(2);
  expect(stream.cards).toEqual([expect.stringContaining('value.guests'), expect.stringContaining('Guests: 2')]);
  expect(stream.raw).not.toContain('margin');
});

import { expect, test } from 'vitest';
import { answerInputOfForm, checkAnswer } from '../../../src/cards/answer.ts';
import { contextFor } from '../../../src/cards/draw.ts';
import { draw, toolResponse, widgetControls } from '../../support/cards.ts';

const form = (fields, options = {}) => draw(toolResponse('form', { fields }), { controls: widgetControls, ...options });
const check = (card, value, locale?) =>
  checkAnswer(card, { action: 'submit', value }, contextFor(card, { id: 'card', locale }));
const posted = (card, value) =>
  answerInputOfForm(
    card,
    new URLSearchParams(Object.entries(value).map(([name, each]) => [`value.${name}`, `${each}`])),
  ).value;

test('a posted form and JSON give the same answer', () => {
  const { card } = form([
    'Notes',
    { name: '__proto__', label: 'Story', type: 'textarea' },
    { name: 'a.b', label: 'Guests', type: 'integer' },
    { name: 'answer', label: 'Room', type: 'dropdown', options: [{ value: 0, label: 'Terrace' }] },
    { name: 'constructor', label: 'Remind', type: 'boolean' },
    { label: 'Day', type: 'date' },
  ]);
  const sent = { Notes: ' ', ['__proto__']: ' a\r\nb ', 'a.b': 1200, answer: 0, Day: '2027-03-01' };
  for (const value of [sent, posted(card, sent)]) {
    const answer = check(card, value);
    expect(JSON.stringify(answer.value)).toBe(
      '{"__proto__":"a\\nb","a.b":1200,"answer":0,"constructor":false,"Day":"2027-03-01"}',
    );
    expect(answer.text).toBe('Story: a\nb\nGuests: 1200\nRoom: Terrace\nRemind: No\nDay: Mar 1, 2027');
  }
});

test.each([
  ['1,500', 'en', 1500],
  ['1,500', 'de', 1.5],
  ['1.500', 'de', 1500],
  ['2,5', 'en', 2.5],
  ['1.234,5', 'en', 1234.5],
  ['-1,234,567.5', 'de', -1234567.5],
  ['١٢٫٥', 'ar', 12.5],
])('reads the number %s in %s', (n, locale, expected) => {
  expect(check(form([{ name: 'n', type: 'number' }]).card, { n }, locale).value).toEqual({ n: expected });
});

test.each([
  [{ required: true }, { a: ' ' }, 'a: This is required'],
  [{ type: 'checkbox', required: true }, { a: false }, 'a: This is required'],
  [{ type: 'email' }, { a: 'ada@' }, 'a: Enter an email'],
  [{ type: 'phone' }, { a: 'soon' }, 'a: Enter a phone'],
  [{ type: 'number' }, { a: '1,2,3' }, 'a: Enter a number'],
  [{ type: 'date' }, { a: '2027-02-30' }, 'a: Enter a date'],
  [{ options: ['x'] }, { a: 'y' }, 'a: That is not one'],
  [{}, { a: {} }, 'a: Enter text'],
  [{}, { a: 'x'.repeat(501) }, 'a: Use at most 500'],
  [{}, { b: 1 }, 'b: This form has no such field'],
  [{}, 'text', 'no such field'],
])('refuses a bad entry for %j', (field, value, message) => {
  expect(() => check(form([{ name: 'a', ...field }]).card, value)).toThrow(message);
});

test('an unknown type is text and a stray item is left out, with warnings', () => {
  const { html, warnings } = form([{ name: 'first_name', type: 'colour' }, 7]);
  expect(html).toMatch(/type="text"[^>]*autocomplete="given-name"/);
  expect(warnings).toHaveLength(2);
});

test.each([{ fields: ['a', { name: 'a' }] }, { fields: [{ x: 1 }] }, { fields: { a: 1 } }, { action: '/go' }])(
  '%j gets the generic view',
  (uiData) => expect(draw(toolResponse('form', uiData)).card.layout.name).toBe('generic'),
);

test('an error finds a field with an odd name', () => {
  const rejected = { value: { 'a.b': 'typed' }, errors: [{ path: 'value["a.b"]', message: 'Wrong' }] };
  expect(form(['a.b'], { rejected }).html).toMatch(/value="typed"[^>]*aria-invalid="true"[^>]*autofocus/);
});

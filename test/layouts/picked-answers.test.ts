import { expect, test } from 'vitest';
import { answerInputOfForm, checkAnswer } from '../../src/cards/answer.ts';
import { drawReceipt } from '../../src/cards/draw.ts';
import { sharedPhrases } from '../../src/locales/translate.ts';
import { draw, layouts, toolResponse } from '../support/cards.ts';

const cards = {
  ...sharedPhrases.en,
  ...layouts.byName.get('datePicker').phrases.en,
  ...layouts.byName.get('choiceList').phrases.en,
};
const context = { locale: 'en-GB', timeZone: 'Europe/Paris', t: (key) => cards[key] };
const cardOf = (type, uiData) => draw(toolResponse(type, uiData)).card;
const check = (card, value) => checkAnswer(card, { action: 'submit', value }, context);
const zoned = { start: { dateTime: '2027-03-10T09:00', timeZone: 'America/New_York' } };
const numbered = { id: 7, start: '2027-03-09T09:00' };
const split = { date: '2027-03-11', time: '9:30' };
const calendar = cardOf('datePicker', { availableDates: ['2 March 2027', numbered, zoned, split] });

test.each([
  ['2027-03-02', '2 March 2027', /^Tuesday,? 2 March 2027$/],
  ['2027-03-02T00:00:00Z', '2 March 2027', /2 March 2027$/],
  ['2027-03-09T03:00-05:00', numbered, /9 March 2027 at 0?9:00 CET/],
  [zoned, zoned, /15:00 CET/],
  ['2027-03-10T09:00', zoned, /15:00 CET/],
  ['2027-03-10T14:00:00.000Z', zoned, /15:00 CET/],
  ['2027-03-11 09:30', split, /9:30 CET/],
])('the date %j answers %j', (sent, value, text) => {
  expect(check(calendar, sent)).toMatchObject({ value, text: expect.stringMatching(text) });
});

test.each([
  [undefined, cards.pickTime],
  ['2027-03-09', cards.pickTime],
  ['2027-03-03', cards.dateNotOffered],
  [{}, cards.dateNotOffered],
])('the date %j is refused', (sent, cause) => expect(() => check(calendar, sent)).toThrow(cause));

test('options keep their JSON type, in the order offered', () => {
  const card = cardOf('choiceList', { multiple: 'true', options: [0, '0', null, { label: 'Tea' }, false, 2, 2] });
  const { value } = answerInputOfForm(card, new URLSearchParams('option=3&option=1&option=0&option=2'));
  expect(check(card, value)).toMatchObject({ value: [0, '0', 'Tea', false], text: '0 (#1), 0 (#2), Tea and No' });
  expect(check(card, '2').value).toEqual([2]);
  expect(() => check(card, [])).toThrow(cards.pickOption);
  expect(() => check(card, ['Tea', 'Gin'])).toThrow(cards.optionNotOffered);
});

test('a prompt alone is a yes or no, and takes one of them', () => {
  const card = cardOf('choiceList', { prompt: 'Sure?' });
  expect(check(card, false)).toMatchObject({ value: false, text: 'No' });
  expect(() => check(card, [true, false])).toThrow(cards.optionNotOffered);
});

test.each([
  { prompt: 'Which?', choices: ['a'] },
  { question: 'Which?' },
  { options: [{ sku: 1 }] },
  { options: ['a', { value: 'a', label: 'Another' }] },
])('%j is not drawn as a choice', (uiData) => expect(cardOf('choiceList', uiData).layout.name).toBe('generic'));

test('the receipt of a yes or no keeps its question, as text', () => {
  const card = cardOf('choiceList', { prompt: 'Cancel order 7 if a < b?' });
  expect(drawReceipt(card, { id: 'c' }, { action: 'submit', text: 'Yes' })).toMatch(/order 7 if a &lt; b\?.*Yes/s);
});

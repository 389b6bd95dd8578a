import { expect, test } from 'vitest';
import { findOfferedDate } from '../../../src/layouts/date-picker/offered.ts';
import { draw, siteControls, toolResponse } from '../../support/cards.ts';

const drawn = (uiData, options = {}) => draw(toolResponse('datePicker', uiData), options);
const availableDates = [
  '2027-03-02',
  { start: '2027-03-09T09:00' },
  '2027-03-09T10:00',
  '2027-03-11T10:00',
  '2027-06-01',
];

test('with no controls there is nothing to press', () => {
  expect(drawn({ availableDates }).html).not.toMatch(/<(input|button|a|form)\b/);
});

test("a site's page has one month, plain links and every slot", () => {
  const { html } = drawn({ availableDates, selectedDate: '2027-03-09T10:00' }, { controls: siteControls });
  expect(html.match(/data-date=/g)).toHaveLength(31);
  expect(html.match(/month=[\d-]+/g)).toEqual(['month=2027-02', 'month=2027-04', 'month=2027-06']);
  expect(html.match(/value="[^"]*"[^>]* checked/g)).toEqual(['value="2027-03-09T10:00:00.000Z" checked']);
  expect(html.match(/type="radio"/g)).toHaveLength(4);
  expect(html).not.toMatch(/<fieldset[^>]* hidden/);
});

test.each([
  ['2027-03-02', '2027-03-02'],
  ['2027-03-09T08:00:00.000Z', { start: '2027-03-09T09:00' }],
  [{ start: '2027-03-09T09:00' }, { start: '2027-03-09T09:00' }],
  ['2027-03-09T09:00:00.000Z', undefined],
  ['2027-03-09', undefined],
  ['2027-06-01', undefined],
  [null, undefined],
])('the pick %j is the offered %j', (value, sent) => {
  const { card } = drawn({ availableDates, blockedDates: ['2027-03-09T10:00', '2027-06-01'] });
  expect(findOfferedDate(card.data, value, 'Europe/Paris')?.date.sent).toEqual(sent);
});

test('with no list, any real day that is not blocked is offered', () => {
  const { card } = drawn({ blockedDates: ['2027-03-02'] });
  const picks = ['2027-03-01', '2027-03-02', '2027-02-30', 'soon'];
  expect(picks.filter((value) => findOfferedDate(card.data, value, 'UTC'))).toEqual(['2027-03-01']);
});

import { expect, test } from 'vitest';
import { draw, toolResponse, widgetControls } from '../../support/cards.ts';

const now = Date.UTC(2026, 2, 20);
const timeline = (uiData, options?) => draw(toolResponse('timeline', uiData), { now, ...options });
const words = (uiData, options?) =>
  timeline(uiData, options)
    .html.replace(/(?:<[^>]+>)+/g, '|')
    .replace(/\s/g, ' ');
const onDays = (...days: number[]) => ({
  events: days.map((day, index) => ({ title: `E${index}`, time: `2026-03-${day}` })),
});

test('shows events in the order sent, as carriers send them', () => {
  const sent = {
    status: 'OUT_FOR_DELIVERY',
    events: [
      {
        time: '2026-03-10T17:05:00Z',
        title: 'Left',
        description: '',
        location: { city: 'Reno', state: 'NV', zip: null },
      },
      { time: '2026-03-09T00:00:00Z', description: 'Packed', location: { city: null, zip: '' } },
      { time: 'Later today', title: 'in_transit', location: 'Depot 4' },
    ],
  };
  expect(timeline(sent).warnings).toEqual([]);
  expect(words(sent, { timeZone: 'America/New_York' })).toBe(
    '|Out for delivery|Left|Mar 10, 2026, 1:05 PM|Reno, NV|Packed|Mar 8, 2026, 8:00 PM|In transit|Later today|Depot 4|',
  );
});

test('takes midnights for days where no event has another time', () => {
  const sent = { events: [{ title: 'A', time: '2026-03-09T00:00:00Z' }] };
  expect(words(sent, { timeZone: 'America/New_York' })).toBe('|A|Mar 9, 2026|');
});

test.each([
  [[12, 11, 10], 'E0'],
  [[10, 12, 11], 'E1'],
  [[10, 12, 12], 'E2'],
  [[12, 12, 10], 'E0'],
  [[10, 11, 25], 'E1'],
  [[12, 12], undefined],
  [[25, 26], undefined],
  [[10, 99], undefined],
])('of the days %j, highlights %s', (days, title) => {
  expect(/aria-current.*?(E\d)/s.exec(timeline(onDays(...days)).html)?.[1]).toBe(title);
});

test('repeats the latest event at the top only if it is far down', () => {
  const shown = words(onDays(10, 11, 12, 13, 14, 15, 16), { controls: widgetControls });
  expect(shown).toMatch(/^\|E6\|Latest · \|Mar 16, 2026\|E0\|.*E5.*Show 1 more/);
  expect(words(onDays(13, 12, 11, 10))).not.toContain('Latest');
});

test('warns of each unusable value by its path', () => {
  const { warnings } = timeline({ events: [{ title: 'A', time: 7, location: { lat: 1 } }] });
  expect(warnings.map(({ path }) => path.split('uiData.')[1])).toEqual(['events[0].time', 'events[0].location']);
});

test.each([[{ status: 'late', history: ['Left'] }], [{ events: [{ message: 'Left', description: '' }] }]])(
  'gives the foreign shape %j to the generic view',
  (sent) => {
    const { card, html } = timeline(sent);
    expect(card?.isFallback).toBe(true);
    expect(html).toContain('Left');
  },
);

test('keeps the status of a timeline with no events', () => {
  expect(words({ status: 'Unknown', events: [] })).toBe('|Unknown|No updates yet|');
});

import { expect, test } from 'vitest';
import { draw, toolResponse, widgetControls } from '../../support/cards.ts';
import { times } from '../../support/responses.ts';

const all = (html, pattern) => Array.from(html.matchAll(pattern), ([, found]) => found.replace(/\s/g, ' '));

function chart(uiData, options = {}) {
  const { html, card, warnings } = draw(toolResponse('chart', uiData), { controls: widgetControls, ...options });
  return {
    html,
    layout: card.layout.name,
    paths: warnings.map(({ path }) => path.replace('client_side_data.uiData.', '')),
    ticks: all(html, /<div><bdi>(.*?)</g),
    labels: all(html, /&#x2068;(.*?)&#x2069;/g),
    cells: all(html, /<td><bdi>(.*?)</g),
    line: all(html, /cc-chart-line cc-[^>]* d="(.*?)"/g)[0],
  };
}

test.each([
  ['line', [0, 0], ['1', '0']],
  ['line', [1e9, 1e9], ['1.2B', '1B', '800M', '600M', '400M', '200M', '0']],
  ['line', [1e9, 1e9 + 1], ['1,000,000,001', '1,000,000,000']],
  ['bar', [70, 80], ['80', '60', '40', '20', '0']],
  ['bar', [-3, 1], ['1', '0', '-1', '-2', '-3']],
])('a %s of %j has round ticks', (kind, values, ticks) => {
  expect(chart({ kind, series: [{ values }] }).ticks).toEqual(ticks);
});

test('a null, and what is no number, is a gap', () => {
  const { line, cells, paths } = chart({ series: [{ values: [1, '2.5', null, 'NaN', 3, 4] }] });
  expect(line.match(/M/g)).toHaveLength(2);
  expect(cells).toEqual(['1', '2.5', '–', '–', '3', '4']);
  expect(paths).toEqual(['series[0].values[3]']);
});

test('points are put in order, whether their times are seconds, milliseconds or dates', () => {
  const points = [[1_800_000_120.5, '3'], { x: 1_800_000_060_000, y: 2 }, ['2027-01-15T08:00:00Z', 1]];
  expect(chart({ series: [{ points }] })).toMatchObject({ cells: ['1', '2', '3'], paths: [] });
});

test("ticks follow the viewer's clocks, and skip the hour that they skip", () => {
  const points = times(5, (hour) => [Date.UTC(2027, 2, 14, 5 + hour), hour]);
  const { labels } = chart({ series: [{ points }] }, { timeZone: 'America/New_York' });
  expect(labels.slice(-5)).toEqual(['Mar 14', '1:00 AM', '3:00 AM', '4:00 AM', '5:00 AM']);
});

test.each(['line', 'area', 'bar'])('a %s of 10,000 points is under 40 kB, and keeps a lone spike', (kind) => {
  const points = times(10_000, (n) => [1.8e9 + n * 60, n === 7777 ? 100 : (n * 7919) % 31]);
  const { html } = chart({ kind, series: [{ points }] });
  expect(html.length).toBeLessThan(40_000);
  expect(html).toMatch(kind === 'bar' ? /v-1000h/ : /L778,0L/);
  expect(html).toContain('[&quot;100&quot;,1]');
});

test('a pie names each share in percent, and one with a negative value becomes bars', () => {
  const pie = (values) => chart({ kind: 'pie', labels: ['A', 'B'], series: [{ values }] });
  expect(all(pie([1, 7]).html, /<b><bdi>(.*?)</g)).toEqual(['12.5%', '87.5%']);
  expect(pie([-1, 7])).toMatchObject({ paths: ['kind'], html: expect.stringContaining('data-shape="columns"') });
});

test('the table is folded until it is paged', () => {
  const uiData = { series: [{ values: times(14, (n) => n) }] };
  expect(chart(uiData).html).not.toContain(' open>');
  expect(chart(uiData, { view: { page: 2 } })).toMatchObject({
    cells: ['12', '13'],
    html: expect.stringContaining(' open>'),
  });
});

test.each([{ type: 'bar', data: {} }, { series: [{ name: 'A', data: [1] }] }, { series: [1, 2] }])(
  'the foreign shape %j gets the generic view',
  (uiData) => expect(chart(uiData).layout).toBe('generic'),
);

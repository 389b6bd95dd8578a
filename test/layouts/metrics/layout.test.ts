import { expect, test } from 'vitest';
import { draw, toolResponse } from '../../support/cards.ts';

const metric = (item) => draw(toolResponse('metrics', { items: [{ label: 'A', value: 1, ...item }] }));

test.each([
  [{ value: '12840' }, '12,840'],
  [{ value: '00501' }, '00501'],
  [{ value: 5, currency: 'eur' }, '€5.00'],
  [{ value: 12.5, type: 'percent' }, '12.5%'],
  [{ change: '-3.25%' }, '-3.25%'],
  [{ change: 0.0004 }, '+0.0004%'],
])('%j shows %s', (item, shown) => {
  expect(metric(item)).toMatchObject({ html: expect.stringContaining(`<bdi>${shown}</bdi>`), warnings: [] });
});

test('a word says whether a change is good', () => {
  expect(metric({ change: -2, good: 'down' }).html).toContain('>better<');
  expect(metric({ change: -2, good: 'up' }).html).toContain('>worse<');
  expect(metric({ change: -2 }).html).not.toMatch(/better|worse/);
});

test('a null in a trend is a gap, and a long trend keeps its peak', () => {
  expect(metric({ trend: [0, 10, null, 5, 0] }).html).toContain('d="M0 100h0L25 0M75 50h0L100 100"');
  const { html } = metric({ trend: Array.from({ length: 10_001 }, (_, n) => (n === 5000 ? 9 : 1)) });
  expect(html).toContain('L50 0L');
  expect(html.length).toBeLessThan(2000);
});

test.each(['change', 'good', 'trend', 'type'])('an unusable %s is left out with a warning', (key) => {
  expect(metric({ [key]: 'soon' }).warnings).toMatchObject([{ path: `client_side_data.uiData.items[0].${key}` }]);
});

test.each([[{ cpu: 3 }], [{ items: [{ label: 'CPU', p95: 3 }] }], [[1]]])('%j gets the generic view', (uiData) => {
  expect(draw(toolResponse('metrics', uiData)).card.layout.name).toBe('generic');
});

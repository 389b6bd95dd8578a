import { expect, test } from 'vitest';
import { draw, toolResponse } from '../../support/cards.ts';

const shown = (uiData) =>
  /<pre[^>]*>(.*)<\/pre>/s.exec(draw(toolResponse('other', uiData)).html)[1].replaceAll('&quot;', '"');

test.each([[{ a: [1, { b: null }, []], c: {} }], [[1, 'two']], ['words'], [0], [false]])('formats %j', (uiData) => {
  expect(shown(uiData)).toBe(JSON.stringify(uiData, null, 2));
});

test('deep nesting does not multiply the output', () => {
  const deep = JSON.parse(`${'['.repeat(50)}${Array(1000).fill(1)}${']'.repeat(50)}`);
  expect(JSON.parse(shown(deep))).toEqual(deep);
  expect(shown(deep).length).toBeLessThan(3000);
});

test.each([[undefined], [null], [{}], [[]]])('%j is the empty state', (uiData) => {
  expect(draw(toolResponse('other', uiData)).html).toContain('Nothing to show');
});

import { expect, test } from 'vitest';
import { markdownToHtml, speakable } from '../../src/views/markdown.ts';

test.each([
  '<script>alert(1)</script> <img src=x onerror=alert(1)>',
  '![<b>lamp</b>](https://example.com/a.png)',
  '![lamp][a]\n\n[a]: https://example.com/a.png',
  '[a](javascript:alert(1)) [b](JaVa&#115;cript:alert(1)) <javascript:alert(1)> [c](data:text/html,x)',
])('%j draws only text', (text) => {
  expect(markdownToHtml(text).match(/<\w+/g)).toEqual(['<p']);
});

test('links open apart from the page, and tables need no style attribute', () => {
  expect(markdownToHtml('[a](https://example.com/?a=1&b="2")')).toContain(
    '<a href="https://example.com/?a=1&amp;b=%222%22" target="_blank" rel="noopener noreferrer">a</a>',
  );
  expect(markdownToHtml('| a |\n| -: |\n| 1 |')).toMatch(/<th data-align="end">a<\/th>.*<td data-align="end">1<\/td>/s);
});

test.each([
  ['**Two** [shoes](https://example.com/a)', 'Two shoes'],
  ['# Lamps\n- `Arc`\n- ~~Dome~~', 'Lamps\nArc\nDome'],
  ['See https://www.example.com/a?b=1.', 'See example.com.'],
  ['See https://example.com, then call.', 'See example.com, then call.'],
  ['![A **red** lamp](https://example.com/a.png)', 'A red lamp'],
  ['[Shoes](/shoes) are in', 'Shoes are in'],
  ['2 * 3 * 4 > 5, order #12, snake_case_name, $49.50', '2 * 3 * 4 > 5, order #12, snake_case_name, $49.50'],
  ['-5 degrees', '-5 degrees'],
])('%j is spoken as %j', (text, words) => {
  expect(speakable(text)).toBe(words);
});

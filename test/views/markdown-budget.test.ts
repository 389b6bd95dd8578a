import * as fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import { markdownToHtml, speakable } from '../../src/views/markdown.ts';
import { htmlAllowed, MarkdownBudget, stepsAllowed } from '../../src/views/markdown-budget.ts';
import { startApp } from '../support/app.ts';
import { hardMarkdown, longAnswer } from '../support/hard-markdown.ts';

const plain = (text) => `<p class="cc-plain">${text.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}</p>`;
const hard = hardMarkdown(12_000);

test.each([
  ['filled-in cells', hard['filled-in cells']],
  ['a reference used often', hard['a reference used often']],
  ['nested lists', hard['nested lists'].repeat(4)],
  ['Punycode hosts', hard['Punycode hosts']],
  ['nesting that the parser would drop', `${'>'.repeat(101)} <b>kept</b>`],
  ['too many characters', '**a** & b\n'.repeat(14_000)],
])('a text with %s is shown plain and whole', (_, text) => {
  expect(markdownToHtml(text) === plain(text)).toBe(true);
});

test('a text past the limit is spoken as written, and the next one is not affected', () => {
  const text = '*a'.repeat(60_000);
  expect(speakable(text) === text).toBe(true);
  expect(speakable('**a**')).toBe('a');
});

test.each([
  ['mixed', longAnswer(60_000)],
  ['one table', `| Lamp | Price | Stock |\n|-|-|-|\n${'| **Arc floor lamp** | $49.50 | In stock |\n'.repeat(1400)}`],
  ['links', '- [The Arc floor lamp](https://example.com/lamps/arc) is in stock this week.\n'.repeat(780)],
])('an answer of 60 kB is still Markdown: %s', (_, text) => {
  expect(markdownToHtml(text).slice(0, 20)).toMatch(/^<(h2|table|ul)>/);
  expect(speakable(text)).not.toMatch(/\*\*|]\(/);
});

const piece = fc.constantFrom(
  ...[
    '- ',
    '> ',
    '1. ',
    '\n',
    '\n\n',
    '|a',
    '|-',
    '*',
    '_',
    '~~',
    '`',
    '[',
    ']',
    '![',
    '](',
    ')',
    '[a]',
    '<',
    '&',
    '"',
  ],
  ...['\n\n[a]: https://x.example/', 'http://a.b', 'a@b.c', '&amp;', '\\', ' ', 'a', '語'],
);
const run = fc
  .tuple(fc.array(piece, { minLength: 1, maxLength: 4 }), fc.constantFrom(1, 1, 30, 400))
  .map(([pieces, times]) => pieces.join('').repeat(times));
const texts = fc.oneof(
  fc.array(run, { maxLength: 8 }).map((runs) => runs.join('')),
  fc.constantFrom(...Object.values(hard)),
);

test("output and a plugin's work are bounded by the size of any text, and what is drawn is unchanged", async () => {
  let work = 0;
  const count = () => ++work < 0;
  const counted = new MarkdownIt({ linkify: true });
  const budget = new MarkdownBudget(counted);
  counted.inline.ruler.before('text', 'count', count);
  counted.block.ruler.before('table', 'count', count, { alt: ['paragraph', 'blockquote'] });
  const unbounded = new MarkdownIt({ linkify: true });
  const property = fc.property(texts, (text) => {
    work = 0;
    const html = budget.render(text);
    expect(work).toBeLessThanOrEqual(stepsAllowed(text));
    if (html !== undefined) expect(html).toBe(unbounded.render(text));
    expect(markdownToHtml(text).length).toBeLessThanOrEqual(htmlAllowed(text));
    expect(markdownToHtml(text, { partial: true }).length).toBeLessThanOrEqual(htmlAllowed(text));
    // A bar between cells is spoken as a comma and a space.
    expect(speakable(text).length).toBeLessThanOrEqual(1.5 * text.length);
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test('a conversation that holds a text past the limit opens', async () => {
  const app = await startApp();
  const { id, token } = await app.conversation();
  const text = hard['filled-in cells'];
  await app.request('POST', `/v1/conversations/${id}/messages`, { role: 'assistant', text });
  const { cards } = await app.read(token);
  expect(cards[0].includes(plain(text))).toBe(true);
});

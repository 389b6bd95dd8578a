import * as fc from 'fast-check';
import { DomUtils, parseDocument } from 'htmlparser2';
import { expect, test } from 'vitest';
import { markdownToHtml, speakable } from '../../src/views/markdown.ts';

const baseUrl = 'https://shop.example/help/';
const draw = (text, options = {}) =>
  markdownToHtml(text, options).replace(/\n| target="_blank" rel="noopener noreferrer"/g, '');
const wordsOf = (html) => DomUtils.textContent(parseDocument(html)).trim();
const linksOf = (html) => [...html.matchAll(/href="(.*?)"/g)].map(([, href]) => decodeURI(href));

test.each([
  ['**注意：**送料は別です。', '<strong>注意：</strong>送料は別です。'],
  ['这是*“重点”*内容', '这是<em>“重点”</em>内容'],
  ['**배송(무료)**은', '<strong>배송(무료)</strong>은'],
  ['**หมายเหตุ:**ค่าส่ง', '<strong>หมายเหตุ:</strong>ค่าส่ง'],
  ['و**«الشحن»** مجاني', 'و<strong>«الشحن»</strong> مجاني'],
  ['**Note:**shipping', '<strong>Note:</strong>shipping'],
  ['| a |\n|-|\n| 1<br>2<BR />3 `<br>` |', '<td>1<br>2<br>3 <code>&lt;br&gt;</code></td>'],
  ['| a | b |\n|--:|:-:|\n| 1 | 2 |', '<td data-align="end">1</td><td data-align="center">2</td>'],
  ['| a |\n|-|\n| 1 | 2 \\| 3 |', '<td>1 | 2 | 3</td>'],
  ['- [x] Paid\n- [ ] Sent', '<li>☑ Paid</li><li>☐ Sent</li>'],
  ['![A **red** lamp](/a.png)', '<p>A red lamp</p>'],
  ['2. a\n4. b\n5. c', '<ol start="2"><li>a</li><li value="4">b</li><li>c</li></ol>'],
  ['1. a\n1. b', '<li>a</li><li value="1">b</li>'],
  ['1. a\n\nThen:\n\n2. b', '<ol start="2"><li>b</li>'],
  ['1. 2.5 kg\n2. May', '<ol><li>2.5 kg</li><li>May</li></ol>'],
  ['- 5 lamps\n- 2 bulbs', '<ul><li>5 lamps</li>'],
  ['- 3. Oktober 2025\n- > 25 kg', '<li>3. Oktober 2025</li><li>&gt; 25 kg</li>'],
  ['> Well made', '<blockquote>'],
])('%j is drawn with %j', (text, html) => {
  expect(draw(text)).toContain(html);
});

test.each([
  '12. 3. 2027 ist der Termin',
  '1. 3. 2027',
  '05.03.2027 passt',
  '1. Mai ist ein Feiertag',
  '1. März 2027\n3. Oktober 2027',
  '2027. 3. 12. 배송',
  '1999. That was the year.',
  '42.',
  '007. Bond',
  '+ 49 30 123456',
  '- 5 °C',
  '> 25 kg',
  '5*3*2 = 30, 2**3 + 2**4, a*b*c, (1+2)*(3+4)*5',
  '***-**-1234 and ****5678, or 12****',
  'f(**a) and g(**b)',
  '[Total]: 42',
  '[1]: https://example.com/source',
  'Tall[^1]\n[^1]: Measured',
  'See [1](2)',
])('%j is only text, drawn and spoken', (text) => {
  const html = markdownToHtml(text, { baseUrl });
  expect(html.match(/<(?!\/|br|a )\w+/g)).toEqual(['<p']);
  expect(wordsOf(html)).toBe(text);
  if (!text.includes('://')) expect(speakable(text)).toBe(text);
});

test.each([
  ['[Returns](/returns) [FAQ](faq#a)', ['https://shop.example/returns', 'https://shop.example/help/faq#a']],
  ['[a](www.example.com) [b][1]\n\n[1]: /b', ['https://www.example.com', 'https://shop.example/b']],
  ['詳細はhttps://example.com/aをご覧ください。', ['https://example.com/a']],
  ['见https://example.com，谢谢 https://example.com/b، ثم', ['https://example.com', 'https://example.com/b']],
  ['https://example.com/wiki/東京。次へ', ['https://example.com/wiki/東京']],
  ['[a](javascript:alert(1)) [b](<java\tscript:alert(1)>) [c](file:///etc)', []],
])('%j links to %j', (text, links) => {
  expect(linksOf(draw(text, { baseUrl }))).toEqual(links);
});

test('a relative link with no base is its words', () => {
  expect(draw('[**Returns**](/returns)')).toBe('<p><strong>Returns</strong></p>');
});

test.each([
  ['Hello\n\n1 مرحبا\n\n42', '<p>Hello</p><p dir="rtl">1 مرحبا</p><p>42</p>'],
  ['# שלום\n\n- Lamp\n- מנורה', '<h1>שלום</h1><ul dir="ltr"><li>Lamp</li><li dir="rtl">מנורה</li></ul>'],
  ['| Name |\n|-|\n| مصباح |', '<td dir="rtl">مصباح</td>'],
  ['Hello\nمرحبا', '<p data-mixed="">'],
])('%j says where its direction changes', (text, html) => {
  expect(draw(text)).toContain(html);
});

test.each([
  ['1. ## Delivery', '1. Delivery'],
  ['2) **a**\n4) b\n   > - c', '2) a\n4) b\nc'],
  ['Lamps\n===\n\n---\n\n```js\nlet a\n```', 'Lamps\n\nlet a'],
  ['| Lamp | Price |\n|-|--:|\n| Arc<br>tall | $49.50 |', 'Lamp, Price\nArc\ntall, $49.50'],
  ['- [x] Paid', 'Paid'],
  ['Tea &amp; milk', 'Tea & milk'],
  ['See [the guide][1].\n\n[1]: https://example.com/a', 'See the guide.'],
  ['詳細はhttps://example.com/aをご覧ください。', '詳細はexample.comをご覧ください。'],
  ['请看https://example.com/了解更多，谢谢', '请看example.com了解更多，谢谢'],
  ['ดูที่https://example.com/a?b=1ได้เลย', 'ดูที่example.comได้เลย'],
  ['https://example.com/a에서 보세요', 'example.com에서 보세요'],
  ['انظر https://example.com/a،ثم اتصل', 'انظر example.com،ثم اتصل'],
  ['See https://example.com/a—it helps (https://example.com/A_(b)).', 'See example.com—it helps (example.com).'],
  ['См. https://example.com/wiki/Москва и всё', 'См. example.com и всё'],
])('%j is spoken as %j', (text, words) => {
  expect(speakable(text)).toBe(words);
});

test.each([
  ['See [the guide](https://exa', '<p>See the guide</p>'],
  ['See https://example.co', '<p>See https://example.co</p>'],
  ['It is **very', '<p>It is <strong>very</strong></p>'],
  ['2 * 3 < 7 and 5*3 cost $$5, a_b or x <y here', '<p>2 * 3 &lt; 7 and 5*3 cost $$5, a_b or x &lt;y here</p>'],
  ['```\na **b [c\n| d', '<pre><code>a **b [c| d</code></pre>'],
  ['Use `a[0', '<p>Use <code>a[0</code></p>'],
  ['42', '<p>42</p>'],
  [`${'A **long** one. '.repeat(200)}And *more`, expect.stringMatching(/one\. And <em>more<\/em><\/p>$/)],
])('half-written text %# is drawn as it will be', (text, html) => {
  expect(draw(text, { partial: true })).toEqual(html);
});

test('a final text is not completed', () => {
  expect(draw('See **[the guide](htt')).toBe('<p>See **[the guide](htt</p>');
});

const ADDRESS = 'https://example.com/a_(b)';
const words = fc.constantFrom('lamp', 'two lamps', '送料', 'مصباح جديد', '49 kg');
const span = fc
  .tuple(
    fc.constantFrom(
      ...['X', '**X**', '*X*', '_X_', '__X__', '***X***', '~~X~~', '`X`', '**X：**は', '**X *X* X**', 'X<br>X'],
      ...[`[X](${ADDRESS})`, `[**X**](${ADDRESS} "X")`, `**[X](${ADDRESS})**`, `![X](${ADDRESS})`, 'X &amp; X'],
      ...[`<${ADDRESS}>`, '[X][1]', '**`X`**'],
    ),
    words,
  )
  .map(([form, text]) => form.replaceAll('X', text));
const line = fc.array(span, { minLength: 1, maxLength: 2 }).map((spans) => `so ${spans.join(' ')}`);
const block = fc
  .tuple(
    fc.constantFrom(
      ...['X', 'X\nY', '## X', '- X\n  - Y', '* X\n* Y', '1. X\n2. Y', '> X\n> Y', '- [x] X\n- [ ] Y', 'X\n\n---'],
      ...['| X | b |\n|:--|--:|\n| c | Y |', 'X\n| a | b |\n| - | - |\n| Y | c |', '```js\nlet a\n```'],
    ),
    line,
    line,
  )
  .map(([form, first, second]) => form.replace('X', first).replace('Y', second));

test('no prefix of an answer shows syntax, or links to an address that is not whole', async () => {
  const property = fc.property(fc.array(block, { minLength: 1, maxLength: 2 }), (blocks) => {
    const text = `${blocks.join('\n\n')}\n\nEnd [it][1].\n\n[1]: ${ADDRESS}\n`;
    for (let end = 1; end <= text.length; end++) {
      const html = markdownToHtml(text.slice(0, end), { partial: true, baseUrl });
      const syntax = wordsOf(html)
        .replaceAll(ADDRESS, '')
        .match(/[*_~`[\]()|#<>-]|&\w|https/);
      const wrong = syntax?.[0] ?? linksOf(html).find((link) => link !== ADDRESS);
      if (wrong) expect.fail(`${JSON.stringify(text.slice(0, end))} shows ${wrong} in ${html}`);
    }
    expect(markdownToHtml(text, { partial: true })).toBe(markdownToHtml(text));
  });
  await fc.assert(property, { seed: 1, numRuns: 80 });
});

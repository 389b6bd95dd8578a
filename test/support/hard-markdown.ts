const fill = (unit: string, length: number): string => unit.repeat(Math.ceil(length / unit.length)).slice(0, length);

/** Texts that make a Markdown parser do the most for their length, by what they strain. */
export function hardMarkdown(length: number): Record<string, string> {
  const all = (unit: string): string => fill(unit, length);
  const half = (unit: string): string => fill(unit, length / 2 - 50);
  return {
    'filled-in cells': all(`${'|a'.repeat(250)}|\n${'|-'.repeat(250)}|\n${'x\n'.repeat(250)}\n`),
    'a reference used often': `[a]: https://x.example/${half('&')}\n\n${half('[a] ')}`,
    'nested lists': all(`${'- '.repeat(40)}a\n`),
    'nested quotes over lazy lines': `${'>'.repeat(60)}${half('a\n')}`,
    'quotes that look ahead': all('> # a\nb\n'),
    'nested lists over a long line': `${'- '.repeat(30)}${half(' ')}a\n${half('|-')}`,
    'list items': all('-\n'),
    'blank lines': all('\n'),
    'line breaks': all('a\n'),
    'a run of asterisks': `a${half('**')}${half('_')}`,
    'nested emphasis': half('*a ') + half('a* '),
    'open brackets': all('['),
    'nested labels': `[a]: tel:1\n\n${'['.repeat(45)}${half('ß')}${']'.repeat(45)}`,
    'nested images': `${'!['.repeat(60)}${half('a')}${'](tel:1)'.repeat(60)}`,
    'open destinations': all('[a](b'),
    'open titles': all('[a](tel:1 ('),
    'a long destination': `[a](https://x.example/${half('語語')})`,
    backticks: Array.from({ length: Math.sqrt(length) }, (_, count) => '`'.repeat(count)).join('a'),
    'bare links': all('http://a.b '),
    'bare links with open brackets': all('//a.b/('),
    'Punycode hosts': all(`http://${`xn--${'a'.repeat(50)}.`.repeat(11)}a_ `),
    'long hosts': all(`http://${`${'a-'.repeat(30)}a.`.repeat(11)}a_ `),
    'mail addresses': all('a@b.c '),
    'at signs': all(`${'('.repeat(3)}@a.b `),
    ampersands: all('&'),
    'angle brackets': all('<'),
    entities: all('&quot;'),
    'quotation marks': all('"'),
  };
}

/** A long answer as a model writes it, with lists, a table, links and code. */
export function longAnswer(length: number): string {
  const section = [
    '## Lamps for a **small** room\n',
    'The *Arc* suits a desk, and the [Dome](https://example.com/lamps/dome) a shelf [1]. Ask help@example.com.\n',
    '1. **Measure** the desk\n   - Leave `40 cm` free\n   - See https://example.com/guide?size=small\n2. Pick a bulb\n',
    `| Lamp | Price | Stock |\n| --- | --: | --- |\n${'| Arc floor lamp | $49.50 | **Yes** |\n'.repeat(6)}`,
    '```js\nconst total = lamps.map((lamp) => lamp.price * 2);\n```\n\n',
  ].join('\n');
  return section.repeat(Math.ceil(length / section.length));
}

import MarkdownIt, { type MarkdownIt as Parser, type StateBlock, type StateCore } from 'markdown-it';

type BlockRule = (state: StateBlock, line: number, end: number, silent: boolean) => boolean;

/** What a whole text holds, which tells a list from a line that only starts like one. */
interface Survey {
  numbers: number[];
  bullets: number;
  labels: Map<string, number>;
}

/** The languages that write a full stop after the day. */
const DAY_FIRST = ['de', 'de-AT', 'da', 'nb', 'fi', 'cs', 'sk', 'sl', 'hr', 'et', 'lv', 'is'];
const MONTHS = new Set(DAY_FIRST.flatMap(monthsOf));
const surveys = new WeakMap<StateBlock, Survey>();

/** A plugin: no line loses its number, its sign or its cells by being read as a block. */
export function strictBlocks(markdown: Parser): void {
  const { ruler } = markdown.block;
  const alt = ['paragraph', 'reference', 'blockquote'];
  ruler.at('list', onlyIf(isList, 'list', '-+*0123456789'), { alt });
  ruler.at('blockquote', onlyIf(isQuote, 'blockquote', '>'), { alt: [...alt, 'list'] });
  ruler.at('reference', onlyIf(isDefinition, 'reference', '['));
  ruler.at('table', keepingExtraCells(stockRule('table')), { alt: ['paragraph', 'reference'] });
  markdown.core.ruler.after('block', 'item_numbers', keepItemNumbers);
}

function stockRule(name: string): BlockRule {
  const { ruler } = new MarkdownIt().block;
  ruler.enableOnly(name);
  return ruler.getRules('')[0] as BlockRule;
}

/** Rules are tried on each line many times, so a line that starts with none of the `markers` is not looked at. */
function onlyIf(applies: (state: StateBlock, line: number) => boolean, name: string, markers: string): BlockRule {
  const rule = stockRule(name);
  return (state, line, end, silent) =>
    markers.includes(lineAt(state, line, 1)) && applies(state, line) && rule(state, line, end, silent);
}

function lineAt({ src, bMarks, tShift, eMarks }: StateBlock, line: number, longest = 40): string {
  const start = (bMarks[line] ?? 0) + (tShift[line] ?? 0);
  return src.slice(start, Math.min(eMarks[line] ?? 0, start + longest));
}

function isList(state: StateBlock, line: number): boolean {
  const endsAnItem = state.listIndent >= 0 && (state.sCount[line] ?? 0) < state.blkIndent;
  if (endsAnItem) return true;
  const text = lineAt(state, line);
  // Alone, "- 5 °C" and "+ 49 30" start with a sign. While the text is still arriving, assume a list.
  if (/^[-+] \p{Sc}?\d+(?!\d|\. )/u.test(text)) return survey(state).bullets > 1 || state.env.partial === true;
  const [, digits, rest = ''] = /^(\d+)[.)](?:\s+|$)(.*)/.exec(text) ?? [];
  if (digits === undefined) return true;
  if (/^0\d|^\d{4}/.test(digits) || /^\d\d?\.(?:\s|\d{4}|$)/.test(rest)) return false;
  const number = Number(digits);
  const { numbers } = survey(state);
  const [, word = '', year] = /^(\p{L}+)\.?( \d{4})?/u.exec(rest) ?? [];
  if (number <= 31 && MONTHS.has(word.toLowerCase()))
    return !year && (numbers.includes(number - 1) || numbers.includes(number + 1));
  return numbers.length > 1 || (number === 1 && rest !== '');
}

/** "> 25 kg" is a comparison. */
function isQuote(state: StateBlock, line: number): boolean {
  return (
    !/^>(?:=| ?\p{Sc}?\d+(?!\d|[.)] ))/u.test(lineAt(state, line)) ||
    /^>(?!=| ?\p{Sc}?\d)/u.test(lineAt(state, line + 1))
  );
}

/** A definition is not drawn, so it must give an address to a label that the text uses. */
function isDefinition(state: StateBlock, line: number): boolean {
  const [, label] = /^\[([^\]^]+)\]:\s*<?(?:https?:|mailto:|tel:|www\.|\.*\/)/i.exec(lineAt(state, line, 300)) ?? [];
  return label !== undefined && (survey(state).labels.get(label.toLowerCase()) ?? 0) > 1;
}

function survey(state: StateBlock): Survey {
  const known = surveys.get(state);
  if (known) return known;
  const { src } = state;
  const labels = new Map<string, number>();
  for (const [, label = ''] of src.toLowerCase().matchAll(/\[([^[\]]+)\]/g))
    labels.set(label, (labels.get(label) ?? 0) + 1);
  const numbered = src.matchAll(/^[ \t>]*(\d{1,3})[.)](?:\s|$)/gm).take(1000);
  const numbers = Array.from(numbered, ([, digits]) => Number(digits));
  const found = { numbers, bullets: src.match(/^[ \t>]*[-+*] /gm)?.length ?? 0, labels };
  surveys.set(state, found);
  return found;
}

/** Markdown drops the cells that have no heading. Here they join the row's last cell. */
function keepingExtraCells(table: BlockRule): BlockRule {
  return (state, line, end, silent) => {
    const first = state.tokens.length;
    if (!table(state, line, end, silent)) return false;
    const tokens = state.tokens.slice(first);
    const columns = tokens.filter(({ type }) => type === 'th_open').length;
    for (const [index, { type, map }] of tokens.entries()) {
      const last = type === 'tr_open' && tokens[index + 3 * columns - 1];
      if (!last || !map) continue;
      const cells = lineAt(state, map[0], Infinity)
        .replace(/^\|/, '')
        .split(/(?<!\\)\|/);
      for (const cell of cells.slice(columns)) if (cell.trim()) last.content += ` | ${cell.trim()}`;
    }
    return true;
  };
}

/** A browser would count on from the first item. */
function keepItemNumbers({ tokens }: StateCore): void {
  const expected: number[] = [];
  for (const token of tokens) {
    if (token.type === 'ordered_list_open') expected[token.level + 1] = Number(token.attrGet('start') ?? 1);
    if (token.type !== 'list_item_open' || !token.info) continue;
    if (Number(token.info) !== expected[token.level]) token.attrSet('value', token.info);
    expected[token.level] = Number(token.info) + 1;
  }
}

function monthsOf(locale: string): string[] {
  return (['long', 'short'] as const).flatMap((month) => {
    const format = new Intl.DateTimeFormat(locale, { day: 'numeric', month, timeZone: 'UTC' });
    const nameOf = (index: number): string => format.format(Date.UTC(2001, index)).replace(/\P{L}/gu, '');
    return Array.from({ length: 12 }, (_, index) => nameOf(index).toLowerCase()).filter(Boolean);
  });
}

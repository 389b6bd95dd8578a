import type { StateCore, Token } from 'markdown-it';

type Direction = 'ltr' | 'rtl';

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/**
 * Gives a block a `dir` where its first letter runs against its parent's. `dir="auto"` on each would not do: a browser
 * skips such children when it looks for a list's or a table's direction, and turns a cell of digits left to right.
 */
export function markDirections({ tokens }: StateCore): void {
  const own = new Map<Token, Direction>();
  const open: Token[] = [];
  for (const token of tokens) {
    if (token.nesting > 0) open.push(token);
    else if (token.nesting < 0) open.pop();
    else {
      const lines = linesOf(token).flatMap((line) => directionOf(line) ?? []);
      const [first] = lines;
      if (!first) continue;
      if (token.children && new Set(lines).size > 1) open.findLast(({ hidden }) => !hidden)?.attrSet('data-mixed', '');
      for (const block of [token, ...open]) if (!own.has(block)) own.set(block, first);
    }
  }
  const inherited = [own.values().next().value];
  for (const token of tokens) {
    if (token.nesting < 0) inherited.pop();
    if (token.nesting <= 0) continue;
    // A row keeps to its table, so that the columns line up.
    const direction = token.hidden || /^(?:tr|tbody)$/.test(token.tag) ? undefined : own.get(token);
    if (direction && direction !== inherited.at(-1)) token.attrSet('dir', direction);
    inherited.push(direction ?? inherited.at(-1));
  }
}

function linesOf({ children, content }: Token): string[] {
  if (!children) return [content];
  return children
    .map((child) => (child.tag === 'br' ? '\n' : child.content))
    .join('')
    .split('\n');
}

function directionOf(text: string): Direction | undefined {
  const letter = /\p{L}/u.exec(text)?.[0];
  return letter === undefined ? undefined : RIGHT_TO_LEFT.test(letter) ? 'rtl' : 'ltr';
}

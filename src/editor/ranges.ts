import type { Node } from 'jsonc-parser';
import { splitAtExpressions } from '../mapping/expression.ts';

/** Offsets in a text, as a textarea counts them. */
export interface Range {
  start: number;
  end: number;
}

export function rangeOf({ offset, length }: Node): Range {
  return { start: offset, end: offset + length };
}

/** The expression of a JSON string that `message` names, else all of its expressions, else all of the string. */
export function expressionRange(node: Node, text: string, message: string): Range {
  const all = expressionsIn(node.value);
  const named = all.find(({ source }) => message.startsWith(`{{ ${source} }} `));
  const [first, last] = named ? [named, named] : [all[0], all.at(-1)];
  if (!first || !last) return rangeOf(node);
  return { start: offsetOf(first.start, node, text), end: offsetOf(last.end, node, text) };
}

function expressionsIn(value: string): (Range & { source: string })[] {
  let pieces: string[];
  try {
    pieces = splitAtExpressions(value);
  } catch {
    // One is not closed, so nothing says where it ends.
    return [];
  }
  let end = 0;
  return pieces
    .filter((_, index) => index % 2)
    .map((source) => {
      const start = value.indexOf('{{', end);
      end = value.indexOf('}}', value.indexOf(source, start + 2) + source.length) + 2;
      return { source, start, end };
    });
}

/** Where a character of a string's value is written. An escape takes more room than its character. */
function offsetOf(index: number, node: Node, text: string): number {
  let offset = node.offset + 1;
  for (let count = 0; count < index; count++) offset += text[offset] !== '\\' ? 1 : text[offset + 1] === 'u' ? 6 : 2;
  return offset;
}

/** The character at the line and column that a JSON mistake names, or the one before it at the end of a line. */
export function mistakeRange(message: string, text: string): Range | undefined {
  const [, line, column] = /line (\d+), column (\d+)/.exec(message) ?? [];
  if (!line) return undefined;
  const offset = text.split('\n', Number(line) - 1).reduce((sum, { length }) => sum + length + 1, Number(column) - 1);
  const start = (text[offset] ?? '\n') === '\n' ? Math.max(offset - 1, 0) : offset;
  return { start, end: start + 1 };
}

export function lineOf({ start }: Range, text: string): number {
  return text.slice(0, start).split('\n').length;
}

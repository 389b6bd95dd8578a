const SPACE = ' \t\r\n';
const BARE_VALUE = /true|false|null|[-\d][\d.eE+-]*/y;

/** `JSON.parse`, whose error gives a line and column and quotes none of the text, which may hold a secret. */
export function parseLocated(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new SyntaxError(text.trim() ? describeMistake(text, (error as Error).message) : 'it is empty');
  }
}

function describeMistake(text: string, message: string): string {
  const [, cause, position] = /^([^"]*?)(?: in JSON)? at position (\d+)/.exec(message) ?? [];
  const index = position ? Number(position) : findUnexpected(text);
  const before = text.slice(0, index).trimEnd();
  const found = text.codePointAt(index);
  if (found === undefined) return `it ends too early, at ${placeOf(text, before.length)}`;
  const character = String.fromCodePoint(found);
  if (before.endsWith(',') && ']}'.includes(character)) {
    return `a comma has nothing after it, at ${placeOf(text, before.length - 1)}`;
  }
  if (['//', '/*'].includes(text.slice(index, index + 2))) {
    return `JSON has no comments, but one starts at ${placeOf(text, index)}`;
  }
  const what = cause?.replace(/^./, (letter) => letter.toLowerCase()) ?? `unexpected ${nameOf(character)}`;
  return `${what} at ${placeOf(text, index)}`;
}

/** V8 gives no position where a value should start and none does. All that comes before that place is valid. */
function findUnexpected(text: string): number {
  let previous = ':';
  for (let index = 0; index < text.length; index++) {
    const character = text.charAt(index);
    if (SPACE.includes(character)) continue;
    if (character === '"') {
      for (index++; index < text.length && text[index] !== '"'; index++) if (text[index] === '\\') index++;
    } else if (',:]}'.includes(character)) {
      if (',:['.includes(previous) && previous + character !== '[]') return index;
    } else if (!'[{'.includes(character)) {
      BARE_VALUE.lastIndex = index;
      if (!BARE_VALUE.test(text)) return index;
      index = BARE_VALUE.lastIndex - 1;
    }
    previous = character;
  }
  return text.length;
}

function nameOf(character: string): string {
  if (!/[\p{C}\p{Z}]/u.test(character)) return `'${character}'`;
  return `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`;
}

function placeOf(text: string, index: number): string {
  let line = 1;
  let start = 0;
  for (let end = text.indexOf('\n'); end >= 0 && end < index; end = text.indexOf('\n', start)) {
    line++;
    start = end + 1;
  }
  return `line ${line}, column ${index - start + 1}`;
}

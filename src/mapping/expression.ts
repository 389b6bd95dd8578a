import { compile } from '@jmespath-community/jmespath';
import { isRecord } from '../lib/json.ts';
import { type Expression, isKnownFunction } from './interpreter.ts';

/** Parses an expression, or throws an `Error` that says what is wrong with it. */
export function parseExpression(source: string, variables: string[]): Expression {
  if (!source.trim()) throw new Error('it is empty');
  const expression = compile(source);
  checkNames(expression, variables, source);
  return expression;
}

/** Without backticks or single quotes these name keys, which are missing, so the comparison holds for the wrong data. */
function checkLiterals({ left, right }: Expression & { type: 'Comparator' }, source: string): void {
  for (const operand of [left, right]) {
    if (operand.type === 'Field' && /^(true|false|null)$/.test(operand.name))
      throw new Error(`${operand.name} would be the name of a key. For the value, write \`${operand.name}\``);
  }
  const quoted = right.type === 'Field' && JSON.stringify(right.name);
  if (quoted && source.includes(quoted))
    throw new Error(
      `${quoted} would be the name of a key. For text, write '${right.name}', and for the key, @.${quoted}`,
    );
}

/** The library finds an unknown function or variable only when a response happens to reach it. */
function checkNames(node: unknown, variables: string[], source: string): void {
  if (Array.isArray(node)) for (const child of node) checkNames(child, variables, source);
  if (!isRecord(node) || node.type === 'Literal') return;
  const known = node as unknown as Expression;
  if (known.type === 'Function' && !isKnownFunction(known.name))
    throw new Error(`there is no function ${known.name}()`);
  if (known.type === 'Variable' && !variables.includes(known.name)) {
    throw new Error(`there is no variable $${known.name} here. For a key of the whole response, write $.${known.name}`);
  }
  if (known.type === 'Comparator') checkLiterals(known, source);
  if (known.type === 'LetExpression') {
    checkNames(known.bindings, variables, source);
    checkNames(known.expression, [...variables, ...known.bindings.map(({ variable }) => variable)], source);
  } else for (const child of Object.values(node)) checkNames(child, variables, source);
}

/** Splits text at each `{{ … }}`. Literal text is at the even indexes, and the expressions are at the odd ones. */
export function splitAtExpressions(text: string): string[] {
  const pieces: string[] = [];
  let from = 0;
  for (let open = text.indexOf('{{'); open >= 0; open = text.indexOf('{{', from)) {
    const close = endOfExpression(text, open + 2);
    pieces.push(text.slice(from, open), text.slice(open + 2, close).trim());
    from = close + 2;
  }
  return [...pieces, text.slice(from)];
}

/** An expression may hold `}}` itself, in quotes or where its own objects end. */
function endOfExpression(text: string, start: number): number {
  let depth = 0;
  let quote: string | undefined;
  for (let at = start; at < text.length; at++) {
    const mark = text.charAt(at);
    if (quote) {
      if (mark === '\\') at++;
      else if (mark === quote) quote = undefined;
    } else if ('\'"`'.includes(mark)) quote = mark;
    else if (depth === 0 && text.startsWith('}}', at)) return at;
    else if (mark === '{') depth++;
    else if (mark === '}' && depth > 0) depth--;
  }
  throw new Error(quote ? `a quote (${quote}) is not closed` : '"{{" has no "}}"');
}

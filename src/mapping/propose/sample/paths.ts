/** Paths are JMESPath expressions. The empty path is the value that an expression starts from. */

const PLAIN_KEY = /^[A-Za-z_]\w*$/;

export function child(path: string, key: string): string {
  const step = PLAIN_KEY.test(key) && key !== 'let' && key !== 'in' ? key : JSON.stringify(key);
  return path ? `${path}.${step}` : step;
}

export function element(path: string, index: number): string {
  return `${path}[${index}]`;
}

/** The values of an object whose keys are data, such as ids. The brackets end the projection. */
export function valuesOf(path: string): string {
  return path ? `(${path}.*)` : '(*)';
}

/** The `[key, value]` pairs of an object, or none where it is absent. */
export function pairsOf(path: string): string {
  return path ? `items(${path} || \`{}\`)` : 'items(@)';
}

/** `rest`, starting from what `path` gives. */
export function under(path: string, rest: string): string {
  if (!path || !rest) return path || rest;
  return rest.replace(/^(\(*)(\[?)/, (_, brackets, index) => `${brackets}${path}${index || '.'}`);
}

export function expression(path: string): string {
  return `{{ ${path || '@'} }}`;
}

/** The path as far as its last `[0]`, or `undefined` where it has none. */
export function upToFirstItem(path: string): string | undefined {
  const unquoted = path.replace(/"(?:[^"\\]|\\.)*"/g, (key) => '_'.repeat(key.length));
  const at = unquoted.lastIndexOf('[0]');
  // Brackets that would close after the cut are not opened.
  return at < 0 ? undefined : path.slice(unquoted.slice(at).split(')').length - 1, at + '[0]'.length);
}

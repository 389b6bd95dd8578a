const PART = /\{([A-Za-z_][\w.-]*)\}/g;

/** A query may hold braces of its own, as JSON and GraphQL do, so only what comes before it has parts. */
function splitAtQuery(url: string): [string, string] {
  const at = url.search(/[?#]|$/);
  return [url.slice(0, at), url.slice(at)];
}

/** The names of the arguments that fill a tool's URL, where it has `{name}`. */
export function partsOf(url: string): string[] {
  return [...splitAtQuery(url)[0].matchAll(PART)].map(([, name]) => name as string);
}

/** `encodedPart` must return text that is safe in a path. */
export function fillParts(url: string, encodedPart: (name: string) => string): string {
  const [path, query] = splitAtQuery(url);
  return path.replace(PART, (_, name: string) => encodedPart(name)) + query;
}

/** What is wrong with the braces in a tool's URL. `takesArguments` is for a tool with `method` or `arguments`. */
export function mistakeInParts(url: string, takesArguments: boolean): string | undefined {
  const [path, query] = splitAtQuery(url);
  if (/[{}]/.test(URL.parse(url)?.host ?? '')) return 'may have {name} only in its path, never in its host';
  if (!takesArguments && partsOf(url).length === 0) return undefined;
  if (/[{}]/.test(path.replace(PART, ''))) return 'must write a part of its path as {name}, with one pair of braces';
  if (/=\{+ *[\w.-]+ *\}+(&|$)/.test(query)) return 'may have {name} only in its path; "arguments" makes the query';
  return undefined;
}

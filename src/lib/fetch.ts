/** Later sets win, whatever the case of their names. */
export function mergeHeaders(...sets: Record<string, string>[]): Headers {
  const headers = new Headers();
  for (const [name, value] of sets.flatMap(Object.entries)) headers.set(name, value);
  return headers;
}

/** Why a request failed, without its message, which may quote a URL or a header. */
export function causeOf(error: unknown): string {
  const { name, cause } = error as Error & { cause?: { code?: string } };
  return cause?.code ?? name;
}

/** A tool's response as JSON. Many tools return theirs already as JSON text, which is sent as it is. */
export function responseBody(response: unknown): string {
  if (typeof response === 'string' && isJsonText(response)) return response;
  return JSON.stringify(response) ?? 'null';
}

export function errorBody(error: unknown): string {
  const message = (error as { message?: unknown } | undefined)?.message;
  const text = [error, message].find((each) => typeof each === 'string' && each);
  return JSON.stringify({ error: text ?? 'The tool failed.' });
}

/** The AI SDK hands out its event stream as text, and `fetch` sends only bytes. */
export function toByteStream(stream: ReadableStream<Uint8Array | string>): ReadableStream<Uint8Array> {
  const encoder = new TextEncoder();
  return stream.pipeThrough(
    new TransformStream<Uint8Array | string, Uint8Array>({
      transform: (chunk, out) => out.enqueue(typeof chunk === 'string' ? encoder.encode(chunk) : chunk),
    }),
  );
}

function isJsonText(text: string): boolean {
  try {
    return typeof JSON.parse(text) === 'object';
  } catch {
    return false;
  }
}

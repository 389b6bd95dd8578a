import { hash } from 'node:crypto';
import { promisify } from 'node:util';
import { brotliCompress, gzip } from 'node:zlib';
import type { Context } from 'hono';
import { parseAccept } from 'hono/utils/accept';
import { getMimeType } from 'hono/utils/mime';

type Bytes = Buffer<ArrayBuffer>;

const COMPRESSORS = { br: promisify(brotliCompress), gzip: promisify(gzip) };

/** A file in memory, compressed once for each encoding that is asked for. */
export class StaticFile {
  readonly #bytes: Bytes;
  readonly #headers: Record<string, string>;
  readonly #tag: string;
  readonly #compressed: Partial<Record<keyof typeof COMPRESSORS, Promise<Bytes>>> = {};

  constructor(name: string, bytes: Bytes) {
    this.#bytes = bytes;
    this.#tag = `"${hash('sha256', bytes, 'base64url').slice(0, 22)}"`;
    this.#headers = {
      'Content-Type': getMimeType(name) ?? 'application/octet-stream',
      // URLs stay the same between releases, so browsers must ask whether their copy still holds.
      'Cache-Control': 'no-cache',
      ETag: `W/${this.#tag}`,
      Vary: 'Accept-Encoding',
      'Cross-Origin-Resource-Policy': 'cross-origin',
      // Lets the widget see whether it came over HTTP/2.
      'Timing-Allow-Origin': '*',
    };
  }

  async respond(c: Context): Promise<Response> {
    if (c.req.header('If-None-Match')?.includes(this.#tag)) return c.body(null, 304, this.#headers);
    const accepted = parseAccept(c.req.header('Accept-Encoding') ?? '').filter(({ q }) => q > 0);
    const encoding = (['br', 'gzip'] as const).find((name) => accepted.some(({ type }) => type === name));
    if (!encoding) return c.body(this.#bytes, 200, this.#headers);
    this.#compressed[encoding] ??= COMPRESSORS[encoding](this.#bytes);
    return c.body(await this.#compressed[encoding], 200, { ...this.#headers, 'Content-Encoding': encoding });
  }
}

import type { ServerResponse } from 'node:http';
import { paced } from '../../lib/paced.ts';
import { withTimeout } from '../../lib/timeout.ts';
import { type Chunk, type Packet, toBytes } from './frame.ts';
import type { WaitingReaders } from './waiting-readers.ts';

const SLICE_BYTES = 64 * 1024;

const HEADERS = {
  'Content-Type': 'text/event-stream; charset=utf-8',
  // Proxies must neither compress nor buffer: both hold a card back.
  'Cache-Control': 'no-store, no-transform',
  'X-Accel-Buffering': 'no',
};

function ignore(this: ServerResponse): ServerResponse {
  return this;
}

/** The Node response behind a stream. Hono's `streamSSE` would buffer without bound for a reader that has stalled. */
export class ResponseWriter {
  readonly #response: ServerResponse;
  readonly #end: () => void;
  readonly #stallMs: number;
  readonly #waiting: WaitingReaders;
  /** Whether a `send` is under way. */
  sending = false;

  constructor(response: ServerResponse, stallMs: number, waiting: WaitingReaders) {
    this.#response = response;
    this.#stallMs = stallMs;
    this.#waiting = waiting;
    this.#end = response.end;
    // Left to go out with the first frame, the head stays in memory as a kilobyte of pieces.
    response.writeHead(200, HEADERS).flushHeaders();
    // The adapter's own reply must go nowhere. Its usual marker, `RESPONSE_ALREADY_SENT`, is lost when a host's
    // middleware adds a header, and holding the handler open would double what an idle stream costs.
    Object.assign(response, { writeHead: ignore, end: ignore });
  }

  get closed(): boolean {
    return this.#response.destroyed || this.#response.writableEnded;
  }

  /** Resolves when the socket can take more. Slices let a slow reader show progress within one large card. */
  async send(packet: Packet): Promise<void> {
    this.sending = true;
    const slices = typeof packet === 'string' ? [packet] : slicesOf(packet);
    for (const [index, slice] of slices.entries()) {
      // The first slice never waits, or a later `send` could overtake it.
      await (index === 0 ? this.#write(slice, packet) : paced(() => this.#write(slice, packet)));
      if (this.closed) break;
    }
    this.sending = false;
  }

  #write(slice: Chunk, whole: Packet): Promise<void> | undefined {
    if (this.closed || slice.length === 0 || this.#response.write(slice)) return undefined;
    return this.#drained(typeof whole === 'string' ? [toBytes(whole)] : whole);
  }

  close(): void {
    // A reader that is behind would hold a graceful end open for ever.
    if (this.#response.writableNeedDrain) this.#response.destroy();
    else this.#end.call(this.#response);
  }

  /** Cuts a reader that takes nothing for too long. It loses nothing: it resumes from its cursor. */
  async #drained(held: Buffer[]): Promise<void> {
    const response = this.#response;
    const { promise, resolve } = Promise.withResolvers<void>();
    response.on('drain', resolve).on('close', resolve);
    const cut = (): void => void response.destroy();
    const place = this.#waiting.add({ chunks: held, cut });
    await withTimeout(this.#stallMs, () => promise, cut);
    place[Symbol.dispose]();
    response.off('drain', resolve).off('close', resolve);
  }
}

/** Small chunks are joined, to save writes. Large ones are not copied, since many streams may hold the same one. */
function slicesOf(chunks: Buffer[]): Buffer[] {
  const groups: Buffer[][] = [];
  let room = 0;
  for (const chunk of chunks) {
    for (let start = 0; start < chunk.length; start += SLICE_BYTES) {
      const piece = chunk.length > SLICE_BYTES ? chunk.subarray(start, start + SLICE_BYTES) : chunk;
      if (piece.length > room) {
        groups.push([]);
        room = SLICE_BYTES;
      }
      groups.at(-1)?.push(piece);
      room -= piece.length;
    }
  }
  return groups.map((group) => (group.length === 1 ? (group[0] as Buffer) : Buffer.concat(group)));
}

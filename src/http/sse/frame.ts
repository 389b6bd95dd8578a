import type { StreamEvents } from './events.ts';

/** Up to here, giving a text its own buffer costs more than having the socket encode it. */
const SHORT_LENGTH = 16 * 1024;

/** Short text, or bytes, which streams share and which stay off the heap. */
export type Chunk = string | Buffer;

/** One server-sent event, but for its id. */
export interface Frame {
  /** Absent for a fragment, which htmx swaps in. Never `error`, which browsers keep for themselves. */
  event: keyof StreamEvents | undefined;
  data: Chunk;
}

export function fragmentFrame(html: string): Frame {
  return { event: undefined, data: encodeData(html) };
}

export function eventFrame<Name extends keyof StreamEvents>(event: Name, data: StreamEvents[Name]): Frame {
  return { event, data: encodeData(JSON.stringify(data)) };
}

/** Only the last frame moves the cursor, so a reader that is cut between an entry's frames gets them all again. */
export function encodeFrames(frames: Frame[], cursor?: string): Chunk[] {
  return frames.flatMap(({ event, data }, index) => {
    const id = cursor && index === frames.length - 1 ? `id: ${cursor}\n` : '';
    return [(event ? `event: ${event}\n` : '') + id, data];
  });
}

/** What a stream sends at once. Only a short text stays on the heap while it waits for a stalled reader. */
export type Packet = string | Buffer[];

export function pack(chunks: Chunk[]): Packet {
  const length = chunks.reduce((sum, chunk) => sum + chunk.length, 0);
  return length <= SHORT_LENGTH ? chunks.join('') : chunks.map(toBytes);
}

export function toBytes(chunk: Chunk): Buffer {
  return typeof chunk === 'string' ? Buffer.from(chunk) : chunk;
}

/** Each line gets its own prefix, so no text can end the frame or start another. */
function encodeData(text: string): Chunk {
  const data = `data: ${text.replace(/\r\n?|\n/g, '\ndata: ')}\n\n`;
  return data.length <= SHORT_LENGTH ? data : Buffer.from(data);
}

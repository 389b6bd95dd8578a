import type { StreamEvents } from './events.ts';

/** One server-sent event, but for its id. Its data is bytes, which streams share and which stay off the heap. */
export interface Frame {
  /** Absent for a fragment, which htmx swaps in. Never `error`, which browsers keep for themselves. */
  event: keyof StreamEvents | undefined;
  data: Buffer;
}

export function fragmentFrame(html: string): Frame {
  return { event: undefined, data: encodeData(html) };
}

export function eventFrame<Name extends keyof StreamEvents>(event: Name, data: StreamEvents[Name]): Frame {
  return { event, data: encodeData(JSON.stringify(data)) };
}

/** Only the last frame moves the cursor, so a reader that is cut between an entry's frames gets them all again. */
export function encodeFrames(frames: Frame[], cursor?: string): Buffer[] {
  return frames.flatMap(({ event, data }, index) => {
    const id = cursor && index === frames.length - 1 ? `id: ${cursor}\n` : '';
    return [Buffer.from((event ? `event: ${event}\n` : '') + id), data];
  });
}

/** Each line gets its own prefix, so no text can end the frame or start another. */
function encodeData(text: string): Buffer {
  return Buffer.from(`data: ${text.replace(/\r\n?|\n/g, '\ndata: ')}\n\n`);
}

import type { StreamEvents } from './events.ts';

export interface Frame {
  /** Absent for a fragment, which htmx swaps in. Never `error`, which browsers keep for themselves. */
  event?: string;
  id?: string;
  data: string;
}

/** One server-sent event. Each line of `data` gets its own prefix, so no text can end the frame or start another. */
export function frame({ event, id, data }: Frame): string {
  const head = (event ? `event: ${event}\n` : '') + (id ? `id: ${id}\n` : '');
  return `${head}data: ${data.replace(/\r\n?|\n/g, '\ndata: ')}\n\n`;
}

/** The frames of one entry. Only the last moves the cursor, so a reader that is cut between them gets all again. */
export function framesAt(cursor: string, frames: Frame[]): string {
  return frames.map((each, index) => frame(index === frames.length - 1 ? { ...each, id: cursor } : each)).join('');
}

export function event<Name extends keyof StreamEvents>(name: Name, data: StreamEvents[Name], id?: string): string {
  return frame({ event: name, id, data: JSON.stringify(data) });
}

import { createParser } from 'eventsource-parser';
import { expect } from 'vitest';

/** Fetches all that a stream left out, as a page that is scrolled to its top does. The oldest batch comes first. */
export async function readOlder(app, token, stream, query) {
  const batches = [];
  for (let [older] = stream.named('older'); older?.before; ) {
    const path = `/v1/widget/history?${new URLSearchParams({ ...query, ...older })}`;
    const { status, text } = await app.request('GET', path, undefined, { key: token });
    expect(status).toBe(200);
    const events = [];
    createParser({ onEvent: (event) => events.push(event) }).feed(text);
    older = JSON.parse(events.pop().data);
    batches.unshift(events);
  }
  return batches;
}

import { join } from 'node:path';
import { backup, DatabaseSync } from 'node:sqlite';
import { expect, test, vi } from 'vitest';
import { note, startApp, temporaryFolder } from '../../support/app.ts';

const QUERY = { renderers: 'find', reports: '0' };
const titlesOn = (stream) => stream.cards.map((card) => card.match(/card \d+/)[0]);
const contentOf = (events) => events.filter(({ event }) => !['hello', 'ready'].includes(event)).map(({ data }) => data);

/** A server whose streams are told nothing of what is written inside `unnoticed`. */
async function startLossy() {
  const server = await startApp({ heartbeatMs: 9_000_000 });
  const subscribe = server.store.subscribe.bind(server.store);
  let isLost = false;
  vi.spyOn(server.store, 'subscribe').mockImplementation((id, listener) =>
    subscribe(id, (commit) => isLost || listener(commit)),
  );
  async function unnoticed(write) {
    isLost = true;
    await write();
    isLost = false;
  }
  return { ...server, unnoticed };
}

test('a reader that is cut after any frame gets all the later ones when it resumes', async () => {
  const server = await startApp();
  const { id, token } = await server.conversation();
  for (const title of ['card 0', 'card 1']) await server.post(id, note(title), { tool: 'find' });
  const { events } = await server.read(token, { query: QUERY });
  expect(contentOf(events)).toHaveLength(6);

  let cursor: string | undefined;
  for (const [index, event] of events.entries()) {
    cursor = event.id ?? cursor;
    const resumed = await server.read(token, { query: QUERY, cursor });
    resumed.close();
    expect(contentOf(resumed.events)).toEqual(expect.arrayContaining(contentOf(events.slice(index + 1))));
  }
});

test('reports that together outgrow a page all arrive, live and on resuming', async () => {
  const server = await startApp();
  const { id, token } = await server.conversation();
  const tools = ['a', 'b', 'c', 'd'];
  for (const tool of tools) await server.post(id, { text: 'x'.repeat(150_000) }, { tool, turn: 't' });
  const live = await server.read(token, { query: QUERY });
  const { cursor } = live;
  await server.request('POST', `/v1/conversations/${id}/turns/t/finish`);

  const reported = (stream) => stream.named('report').map(({ result }) => result.toolName);
  expect(reported(await server.read(token, { query: QUERY, cursor }))).toEqual(tools);
  await expect.poll(() => reported(live)).toEqual(tools);
});

test('a commit that follows one which the stream has missed brings both', async () => {
  const here = await startLossy();
  const { id, token } = await here.conversation();
  const stream = await here.read(token);
  await here.unnoticed(() => here.post(id, note('card 0')));
  await here.post(id, note('card 1'));
  await expect.poll(() => titlesOn(stream)).toEqual(['card 0', 'card 1']);
});

test('a stream that missed an erasure ends, and shows nothing of the next conversation with that id', async () => {
  const here = await startLossy();
  const { id, token } = await here.conversation({ id: 'desk-4' });
  const stream = await here.read(token);
  await here.unnoticed(() => here.request('DELETE', `/v1/conversations/${id}`));
  await here.unnoticed(() => here.conversation({ id }));
  await here.post(id, note('card 0'));
  await expect.poll(() => stream.ended).toBe(true);
  expect(stream.cards).toEqual([]);
});

test('a store that goes back to a backup ends the stream, and resuming redraws what is left', async () => {
  const folder = temporaryFolder();
  const [store, copy] = [join(folder, 'cuecard.db'), join(folder, 'backup.db')];
  async function copyDatabase(from, to) {
    using source = new DatabaseSync(from, { readOnly: true });
    await backup(source, to);
  }
  const server = await startApp({ store, heartbeatMs: 20 });
  const { id, token } = await server.conversation();
  await server.post(id, note('card 0'));
  await copyDatabase(store, copy);
  await server.post(id, note('card 1'));
  const stream = await server.read(token);

  await copyDatabase(copy, store);
  await expect.poll(() => stream.ended).toBe(true);
  const resumed = await server.read(token, { cursor: stream.cursor });
  expect([resumed.named('hello')[0].redraw, titlesOn(resumed)]).toEqual([true, ['card 0']]);
});

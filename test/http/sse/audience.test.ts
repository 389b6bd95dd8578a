import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { note, startApp, temporaryFolder } from '../../support/app.ts';
import { toolResponse } from '../../support/responses.ts';

/** An app with a layout that prints its viewer's locale, and how often it has been drawn. */
async function startCounting() {
  const layouts = temporaryFolder();
  mkdirSync(join(layouts, 'counter'));
  const view = 'let count = 0; export default { view: (_, { locale }) => locale + " drawing " + ++count + "." };';
  writeFileSync(join(layouts, 'counter/layout.mjs'), view);
  writeFileSync(join(layouts, 'counter/template.eta'), '<p><%= it.data %></p>');
  const app = await startApp({ layouts });
  return { app, ...(await app.conversation()) };
}

test('a card is drawn once for the viewers who see the same', async () => {
  const { app, id, token } = await startCounting();
  const locales = ['en', 'de', 'en', 'de', 'en'];
  const streams = [];
  for (const [tab, locale] of locales.entries())
    streams.push(await app.read(token, { query: { locale, sender: tab } }));
  await app.post(id, toolResponse('counter', {}));
  await Promise.all(streams.map((stream) => stream.until(1)));
  expect(streams.map(({ cards }) => cards[0].match(/<p>(.*)<\/p>/)[1])).toEqual(
    locales.map((locale) => (locale === 'en' ? 'en drawing 1.' : 'de drawing 2.')),
  );
});

test('viewers share no output that only one of them asked for', async () => {
  const { app, id, token } = await startCounting();
  const asking = await app.read(token, { query: { reports: 'new', renderers: 'find' } });
  const plain = await app.read(token);
  await app.post(id, { ...note('Lamp'), cost: 'PRIVATE' }, { tool: 'find' });
  await Promise.all([asking.until(1), plain.until(1)]);
  expect([asking.raw.includes('PRIVATE'), plain.raw.includes('PRIVATE')]).toEqual([true, false]);
});

test('viewers who hear of a commit by another replica share a read, but not one that began before it', async () => {
  const { app, id, token } = await startCounting();
  const hints = [];
  vi.spyOn(app.store, 'subscribe').mockImplementation((_, listener) => hints.push(listener) && (() => {}));
  const streams = await Promise.all([1, 2, 3, 4].map(() => app.read(token)));
  const read = app.store.read.bind(app.store);
  const slow = Promise.withResolvers();
  const reads = vi.spyOn(app.store, 'read').mockImplementationOnce(async (...args) => {
    const stale = await read(...args);
    return slow.promise.then(() => stale);
  });
  hints[0]();
  await expect.poll(() => reads.mock.calls.length).toBe(1);
  await app.post(id, note('Lamp'));
  for (const hint of hints) hint();
  slow.resolve();
  await Promise.all(streams.map((stream) => stream.until(1)));
  // The stale read, the first viewer's second try, and one for the other three.
  expect(reads).toHaveBeenCalledTimes(3);
});

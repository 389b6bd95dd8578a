import { expect, test } from 'vitest';
import { createClient } from '../../src/client/index.ts';
import { KEY, startApp } from '../support/app.ts';

async function open(options = {}) {
  const app = await startApp(options);
  const { id, token } = await app.conversation({ baseUrl: 'https://shop.example' });
  return {
    client: createClient({ url: app.url, apiKey: KEY }).conversation(id),
    say: (message) => app.request('POST', `/v1/conversations/${id}/messages`, message),
    shown: async () => (await app.read(token)).cards,
  };
}

test.each(['user', 'assistant'])('a partial message of the %s is replaced in place until it ends', async (role) => {
  const { client, shown } = await open();
  await client.message({ role, id: 'a', text: 'I scream', partial: true });
  await client.message({ role, text: 'Next' });
  await client.message({ role, id: 'a', text: 'Ice', partial: true });
  const growing = (await shown()).find((card) => card.includes('<p>Ice</p>'));
  expect(growing).toContain('aria-busy');
  expect(growing).not.toContain('data-news');

  await client.message({ role, id: 'a', text: 'Ice cream' });
  const ended = await shown();
  expect(ended).toHaveLength(2);
  expect(ended.join()).not.toContain('aria-busy');
  expect(ended.find((card) => card.includes('Ice cream'))).toContain(growing.match(/data-place="\d+"/)[0]);

  await client.message({ role, id: 'a', text: 'Ice cream, late', partial: true });
  expect(await shown()).toEqual(ended);
});

test('a partial message needs an id, and keeps its role', async () => {
  const { client, say } = await open();
  await expect(client.message({ role: 'user', text: 'a', partial: true })).rejects.toMatchObject({
    errors: [{ path: 'id', message: expect.stringContaining('partial') }],
  });
  await say({ role: 'user', id: 'a', text: 'a', partial: true });
  expect((await say({ role: 'assistant', id: 'a', text: 'b' })).status).toBe(409);
});

test('a partial message that falls silent is shown as it stands, and its end still replaces it', async () => {
  const { say, shown } = await open({ env: { CUECARD_TURN_TIMEOUT_MS: '30', CUECARD_JOB_POLL_MS: '10' } });
  await say({ role: 'assistant', id: 'a', text: 'See [the long guide', partial: true });
  await expect.poll(shown).toEqual([expect.stringMatching(/data-news.*See \[the long guide/s)]);
  await say({ role: 'assistant', id: 'a', text: '[It](/it)' });
  await say({ role: 'assistant', id: 'a', text: 'Something that comes too late' });
  expect(await shown()).toEqual([expect.stringContaining('href="https://shop.example/it"')]);
});

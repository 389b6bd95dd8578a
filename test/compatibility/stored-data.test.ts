import { copyFileSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { startRedis } from '../store/redis-rig.ts';
import { sse, startEndpoint, visit } from '../support/agents.ts';
import { note, startApp, temporaryFolder } from '../support/app.ts';
import { readOlder } from '../support/history.ts';
import { startReceiver } from '../support/receiver.ts';

const A_CENTURY = 100 * 365 * 24 * 60 * 60 * 1000;
const jsonAt = (...path) => JSON.parse(readFileSync(join(import.meta.dirname, ...path), 'utf8'));

const RESTORE = {
  sqlite(format) {
    const path = join(temporaryFolder(), 'cuecard.db');
    copyFileSync(join(import.meta.dirname, format, 'cuecard.db'), path);
    return path;
  },
  async redis(format) {
    const redis = await startRedis();
    for (const command of jsonAt(format, 'redis.json')) await redis.send(...command);
    return redis.url;
  },
};

/** An opening and its batches, however small, are the entries and the outputs of the whole stream, in its order. */
async function expectPagedAsWhole(app, token) {
  const drawn = (events) => events.filter(({ event }) => !event || event === 'output').map(({ data }) => data);
  const renderers = 'shared&find';
  const whole = drawn((await app.read(token, { query: { renderers } })).events);
  for (const newest of [1, 2]) {
    const stream = await app.read(token, { query: { renderers, newest } });
    const batches = await readOlder(app, token, stream, { renderers, newest });
    expect(batches).not.toEqual([]);
    expect(drawn([...batches.flat(), ...stream.events])).toEqual(whole);
  }
}

describe.each(readdirSync(import.meta.dirname).filter((name) => name.startsWith('format-')))('%s', (format) => {
  test.each(Object.keys(RESTORE))('opens whole and in batches on %s, and goes on where it left off', async (engine) => {
    const receiver = await startReceiver();
    const route = await startEndpoint((response) => response.end(sse({ type: 'finish' })));
    const agents = {
      hooked: { endpoint: receiver.endpoint },
      chat: { endpoint: { protocol: 'ai-sdk', url: route.url } },
    };
    const app = await startApp({
      store: await RESTORE[engine](format),
      config: { agents },
      conversationTtlMs: A_CENTURY,
    });
    const { hooked, chat } = jsonAt(format, 'conversations.json')[engine];

    const list = async (query = '') => (await app.request('GET', `/v1/conversations${query}`)).json;
    expect((await list()).conversations.map(({ id }) => id).sort()).toEqual([hooked.id, chat.id].sort());
    const recordedAt = expect.stringMatching(/^2025-01-01T/);
    expect(await list('?agent=chat')).toEqual({
      conversations: [{ id: chat.id, agent: 'chat', startedAt: recordedAt, writtenAt: recordedAt }],
      next: null,
    });
    const { entries } = (await app.request('GET', `/v1/conversations/${hooked.id}/transcript`)).json;
    expect(entries.slice(0, 3)).toMatchObject([
      { type: 'message', role: 'user', text: 'A lamp, please' },
      { type: 'call', call: 'lamp', status: 'success', warnings: [] },
      { type: 'call', error: 'Out of lamps', noCard: 'error' },
    ]);
    expect(entries.filter(({ type }) => type === 'answer')).toMatchObject([{ answer: { value: 'blue' } }]);
    expect(JSON.stringify(entries)).not.toContain('visitor=1');

    const page = await visit(app.url, hooked.token);
    await page.shows([
      'user: A lamp, please',
      'productList success',
      'notice error',
      'generic success',
      'choiceList answered',
      'datePicker success',
      'dataTable success',
      'searchResults interrupted',
    ]);
    expect(page.entries().join()).toMatch(/https:\/\/shop.example\/arc.*Lámpara 灯.*49,50\s€.*00501/s);
    const reports = await app.read(hooked.token, { query: { reports: '0' } });
    const reported = () =>
      reports.named('report').map(({ result }) => result.error ?? result.output.client_side_data.toolType);
    await expect.poll(reported).toEqual(['productList', 'Out of lamps', 'dataTable']);

    await receiver.until(1);
    for (const { token } of [hooked, chat]) await expectPagedAsWhole(app, token);
    const { answers } = (await app.request('GET', `/v1/conversations/${hooked.id}/answers`)).json;
    expect(answers).toMatchObject([{ call: 'answered', value: 'blue' }]);
    expect(receiver.events()[0].answer).toEqual(answers[0]);
    expect(receiver.attempts[0].headers.cookie).toBe('visitor=1');
    await page.answer({ action: 'submit', value: '2025-03-01' }, 'open');
    expect((await app.post(hooked.id, note('Another'), { call: 'lamp' })).status).toBe(409);

    const talk = await visit(app.url, chat.token);
    await talk.say('And a chair');
    expect(route.requests[0].body.messages).toMatchObject([
      { role: 'user', parts: [{ text: 'Find a lamp' }] },
      { role: 'assistant', parts: [{ type: 'tool-find', state: 'output-available' }, { text: 'Here it is.' }] },
      { role: 'user', parts: [{ text: 'And a chair' }] },
    ]);
  });
});

import { expect, test } from 'vitest';
import { connect, says, sse } from '../support/agents.ts';
import { KEY, startApp } from '../support/app.ts';
import { toolResponse } from '../support/responses.ts';

const options = [
  { value: 'size_8', label: 'Small' },
  { value: 'size_12', label: 'Large' },
];
const sizes = toolResponse('choiceList', { prompt: 'Which size?', options });
const lastText = ({ body }) => body.messages.at(-1).parts[0].text;

async function dropAWait(wait, limits) {
  const rig = await connect((response) => response.end(sse(...says('Noted'), { type: 'finish' })), {
    jobPollMs: 10,
    ...limits,
  });
  const abort = new AbortController();
  const request = {
    method: 'POST',
    headers: { Authorization: `Bearer ${KEY}` },
    body: JSON.stringify(sizes),
    signal: abort.signal,
  };
  const held = fetch(`${rig.app.url}/v1/conversations/${rig.id}/results?call=c&wait=${wait}`, request).catch(() => {});
  await expect.poll(rig.page.questions).toHaveLength(1);
  abort.abort();
  await held;
  await rig.app.shutdown.idle();
  await rig.page.answer({ value: 'size_12' });
  return rig;
}

test.each([
  ['soon', 600, { waitGraceMs: 200 }],
  ['by its deadline', 0.5, { waitGraceMs: 600_000 }],
])('after a held request goes away, the agent gets the question, label and value %s', async (_, wait, limits) => {
  const { endpoint } = await dropAWait(wait, limits);
  expect(lastText(await endpoint.request(1))).toBe('Question: Which size?\nAnswer: Large\nValue: "size_12"');
});

test('a caller that asks again in time gets the answer, and the agent no turn for it', async () => {
  const { app, id } = await dropAWait(600, { waitGraceMs: 60_000 });
  expect((await app.post(id, sizes, { call: 'c', wait: 600 })).json.answer).toMatchObject({
    value: 'size_12',
    question: 'Which size?',
  });
  expect(await app.store.claimDue(Date.now() + 3_600_000, 1, 10)).toEqual([]);
});

test('a slot that is closed by the API is read in the zone and language that the visitor saw', async () => {
  const app = await startApp();
  const { id, token } = await app.conversation();
  await app.read(token, { query: { browserTimeZone: 'America/Chicago', browserLocale: 'de-DE' } });
  await app.post(id, toolResponse('datePicker', { availableDates: ['2027-02-09T02:30:00Z'] }));
  const { json } = await app.request('POST', `/v1/conversations/${id}/calls/latest/answer`, {
    value: '2027-02-09T02:30:00Z',
  });
  expect(json.answer.text).toMatch(/8\. Februar.*20:30/);
});

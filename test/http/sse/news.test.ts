import { expect, test } from 'vitest';
import { note, startApp } from '../../support/app.ts';
import { add, ask, grid, openShop, replyWith } from '../../support/presses.ts';

const eventsOf = (stream) => stream.named('news').map(({ event }) => event);
const question = { client_side_data: { toolType: 'choiceList', uiData: { options: ['Yes', 'No'] } } };

test('final cards, answers and complete messages are told, to readers that ask, and history is not', async () => {
  const app = await startApp();
  const { id, token } = await app.conversation();
  const send = (path, body) => app.request('POST', `/v1/conversations/${id}/${path}`, body);
  await app.post(id, note('History'));
  await send('messages', { role: 'user', text: 'Earlier' });
  const [asking, plain] = [await app.read(token, { query: { news: 'new' } }), await app.read(token)];

  await app.post(id, note('Draft'), { call: 'a', tool: 'find', status: 'partial' });
  await app.post(id, note('Final'), { call: 'a', tool: 'find' });
  await app.post(id, { left: 3 }, { tool: 'stock' });
  await app.post(id, question, { call: 'b', tool: 'ask' });
  await send('calls/b/answer', { action: 'cancel' });
  await send('messages', { role: 'assistant', text: 'All **done**' });

  const expected = [
    { type: 'card', layout: 'searchResults', toolName: 'find' },
    { type: 'card', layout: 'choiceList', toolName: 'ask' },
    { type: 'answer', answer: expect.objectContaining({ call: 'b', action: 'cancel', source: 'api' }) },
    { type: 'message', role: 'assistant', text: 'All **done**' },
  ];
  await expect.poll(() => eventsOf(asking)).toEqual(expected);
  const resumed = await app.read(token, { query: { news: asking.named('news')[1].at } });
  expect(eventsOf(resumed)).toEqual(expected.slice(2));
  await expect.poll(() => plain.raw).toContain('done');
  expect(eventsOf(plain)).toEqual([]);
});

test.for([
  [['add_to_cart'], { status: 'done', reply: { code: 'hush' } }],
  [['find'], { status: 'done' }],
  [false, { status: 'done' }],
])('with shareOutput %j, a press is told once it has ended, with the outcome %j', async ([shareOutput, outcome]) => {
  const shop = await openShop(replyWith({ code: 'hush' }), { conversation: { shareOutput } });
  await shop.show('a', grid([add, ask]));
  const stream = await shop.app.read(shop.token, { query: { news: 'new' } });
  await shop.press('a');
  await shop.answers(1);
  await shop.press('a', '0.1.1');

  await expect.poll(() => eventsOf(stream).map(({ answer }) => answer.name)).toEqual(['add_to_cart', 'ask']);
  expect(eventsOf(stream)[0].answer.outcome).toEqual(outcome);
  expect(stream.raw.includes('hush')).toBe('reply' in outcome);
});

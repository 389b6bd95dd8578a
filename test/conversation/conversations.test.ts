import { expect, test } from 'vitest';
import { Conversations } from '../../src/conversation/conversations.ts';
import { Results } from '../../src/conversation/results.ts';
import { StoredCards } from '../../src/conversation/stored-cards.ts';
import { note, startApp } from '../support/app.ts';
import { layouts } from '../support/cards.ts';

test('writers that share only the store lose nothing', async () => {
  const server = await startApp();
  const { id, token } = await server.conversation();
  const { store, limits, metrics, log } = server;
  const writers = Array.from({ length: 4 }, () => {
    const conversations = new Conversations(store, server, () => {});
    const cards = new StoredCards(conversations, layouts, limits);
    return new Results({ conversations, cards, layouts, limits, metrics, log });
  });
  const post = (n) => writers[n % 4].post(id, { call: `c${n}`, text: JSON.stringify(note(`card ${n}.`)) });
  await Promise.all(Array.from({ length: 20 }, (_, n) => post(n)));
  const { cards } = await server.read(token);
  expect(new Set(cards.map((card) => card.match(/card \d+\./)[0])).size).toBe(20);
  expect(cards).toHaveLength(20);
});

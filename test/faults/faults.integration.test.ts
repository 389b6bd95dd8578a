import { expect, test } from 'vitest';
import { check, checkShoppers } from './checker.ts';
import { runFaults } from './run.ts';

// The short form of test/slow/faults.test.ts.
const SHORT = { seed: 1, results: 240, conversations: 6, shoppers: 3, rounds: 1 };

const lose = (list) => list.splice(1, 1);
const repeat = (list) => list.push(list[0]);
const swap = (list) => list.reverse();
const DAMAGE = [
  ["a stream's cards lost", ({ readers }) => lose(readers[1].cards)],
  ["a stream's cards repeated", ({ readers }) => repeat(readers[1].cards)],
  ["a stream's cards came out of order", ({ readers }) => swap(readers[1].cards)],
  ["a browser's cards lost", ({ readers }) => lose(readers[2].cards)],
  ["a browser's callbacks repeated", ({ readers }) => repeat(readers[2].callbacks)],
  ["a browser's callbacks lost", ({ readers }) => lose(readers[3].callbacks)],
  ["a browser's speech repeated", ({ readers }) => repeat(readers[3].speech)],
  ['the store lost', ({ committed }) => lose(committed)],
  ['after a result that was sent later', ({ committed }) => swap(committed)],
  ['the webhook lost', ({ webhooks }) => webhooks.splice(0)],
  ['the webhook repeated', ({ webhooks }) => webhooks.push({ ...webhooks[0], id: 'another' })],
  ['changed on its way', ({ feed }) => Object.assign(feed[0], { value: 'pink' })],
];
const PRESS_DAMAGE = [
  ['the tool was called twice', ({ toolCalls }) => repeat(toolCalls)],
  ['the tool or page repeated', ({ toolCalls }) => toolCalls.push({ ...toolCalls[0], key: 'another' })],
  ['the tool or page lost', ({ toolCalls }) => toolCalls.splice(0)],
  ['the feed lost', ({ feed }) => lose(feed)],
  ['the feed repeated', ({ feed }) => repeat(feed)],
  ['the wrong outcome', ({ feed }) => feed.map((answer) => delete answer.outcome)],
  ['the webhook lost', ({ webhooks }) => webhooks.splice(0)],
  ['changed on its way', ({ webhooks }) => Object.assign(webhooks[0], { type: 'message' })],
  ['ended presses lost', ({ pages }) => Object.assign(pages[0].buttons[0], { status: 'busy' })],
  ['has 2 carts', ({ pages }) => repeat(pages[1].carts)],
  ['different carts', ({ pages }) => pages[1].carts.fill('first')],
];

function expectFound(checker, conversation, damages) {
  for (const [finding, damage] of damages) {
    const damaged = structuredClone(conversation);
    damage(damaged);
    expect(checker([damaged]).join('\n')).toContain(finding);
  }
}

test('on Redis nothing is lost or repeated, and the checker would have said so', { timeout: 180_000 }, async () => {
  const only = ['kill a replica', 'restart Redis', 'reload nginx', 'cut connections', 'pause a replica'];
  const { journal, shoppers, failures } = await runFaults({ ...SHORT, engine: 'redis', only });
  expect([...check(journal), ...checkShoppers(shoppers)]).toEqual([]);
  expect(shoppers.flatMap(({ toolCalls }) => toolCalls).length).toBeGreaterThan(10);
  expect(journal.flatMap(({ results }) => results)).toHaveLength(SHORT.results);
  expect(failures[503]).toBeGreaterThan(0);

  expectFound(check, journal[0], DAMAGE);
  expectFound(checkShoppers, shoppers[0], PRESS_DAMAGE);
});

test('on SQLite nothing is lost or repeated, and a full store answers 503', { timeout: 180_000 }, async () => {
  const only = ['kill a replica', 'fill the store'];
  const { journal, shoppers, failures } = await runFaults({ ...SHORT, engine: 'sqlite', only });
  expect(failures[503]).toBeGreaterThan(0);
  expect([...check(journal), ...checkShoppers(shoppers)]).toEqual([]);
  expect(shoppers.flatMap(({ toolCalls }) => toolCalls).length).toBeGreaterThan(10);
  expect(journal.flatMap(({ results }) => results)).toHaveLength(SHORT.results);
});

import { expect, onTestFinished, vi } from 'vitest';
import { check, checkShoppers } from './checker.ts';
import { startCluster } from './cluster.ts';
import { FAULTS, REDIS_FAULTS, SQLITE_FAULTS } from './faults.ts';
import { planRun } from './plan.ts';
import { Publisher } from './publisher.ts';
import { follow, followShop, startBrowser } from './readers.ts';
import { cartCard, press } from './shop.ts';

const IN_FLIGHT = 16;
const PATIENCE = { timeout: 60_000, interval: 20 };

/**
 * Publishes through faults, and returns what the checker needs. `plant` maps calls and presses to `loss` or `repeat`, and
 * `only` narrows the faults.
 */
export async function runFaults({ engine, plant = {}, only, settleMs = 30_000, ...size }) {
  const faults = { ...FAULTS, ...(engine === 'redis' ? REDIS_FAULTS : SQLITE_FAULTS) };
  const plan = await planRun(size, only ?? Object.keys(faults));
  for (const call of plan.turns.flatMap(({ calls }) => calls)) call.plant = plant[call.call];
  for (const { press } of plan.turns)
    if (plant[press?.id]) Object.assign(press, { plant: plant[press.id], kind: 'tool', twoTabs: false });
  const cluster = await startCluster(engine, 2 ** 21 + size.results * 6000);
  const over = new AbortController();
  onTestFinished(() => over.abort());
  const conversations = await openConversations(cluster, size.conversations, over.signal);
  const shoppers = await openShoppers(cluster, size.shoppers, over.signal);
  const publisher = new Publisher(cluster.url, over.signal);
  const play = (turn) =>
    Promise.all([
      publisher.play(conversations[turn.conversation], turn),
      turn.press && press(publisher, shoppers[turn.press.shopper], turn.press),
    ]);

  const share = Math.ceil(plan.turns.length / plan.faults.length);
  for (const [index, { name, replica }] of plan.faults.entries()) {
    await playThrough(publisher, play, plan.turns.slice(index * share, (index + 1) * share), (felt) =>
      faults[name]({ cluster, replica: cluster.replicas.at(-replica), felt }),
    );
  }

  const stored = await Promise.all(conversations.map((conversation) => readBack(cluster, conversation)));
  const journal = () => Promise.all(stored.map((conversation) => observe(cluster, conversation)));
  // A page that opens now sees the store as it is.
  for (const shopper of shoppers) shopper.reloaded = followShop(cluster.url, shopper.token, over.signal);
  const shopping = () => Promise.all(shoppers.map((shopper) => observeShopper(cluster, shopper)));
  // Readers, webhooks and presses are still catching up. What is missing when time is up is the checker's to report.
  const findings = async () => [...check(await journal()), ...checkShoppers(await shopping())];
  const settled = async () => !(await findings()).some((fault) => / lost |carts/.test(fault));
  await vi.waitUntil(settled, { timeout: settleMs, interval: 250 }).catch(() => {});
  expect(cluster.replicas.flatMap(({ output }) => output.match(/.*"status":500.*/g) ?? [])).toEqual([]);
  return {
    journal: await journal(),
    shoppers: await shopping(),
    faults: plan.faults.length,
    failures: publisher.failures,
  };
}

/** The fault strikes once turns are in flight, and a third of them wait for it to take hold, however long that is. */
async function playThrough(publisher, play, turns, fault) {
  const heldBack = turns.length / 3;
  const underWay = Promise.withResolvers();
  const struck = Promise.withResolvers();
  let playing = true;
  const lanes = Array.from({ length: Math.min(IN_FLIGHT, Math.ceil(heldBack)) }, async () => {
    for (let turn = turns.shift(); turn; turn = turns.shift()) {
      if (turns.length < heldBack) await struck.promise;
      await play(turn);
      underWay.resolve();
    }
  });
  const played = Promise.all(lanes).finally(() => (playing = false));
  const felt = (retries = 5) => {
    const before = publisher.retries;
    struck.resolve();
    return vi.waitUntil(() => !playing || publisher.retries >= before + retries, PATIENCE);
  };
  await Promise.race([underWay.promise, played]);
  await Promise.all([played, fault(felt).finally(struck.resolve)]);
}

/** Each has two stream readers. Both browsers watch the first, and each watches one more. */
async function openConversations({ url, replicas }, count, signal) {
  const conversations = [];
  while (conversations.length < count) {
    const { id, token } = await replicas[0].conversation({ agent: 'shop' });
    conversations.push({ id, token, results: [], answers: [], readers: [1, 2].map(() => follow(url, token, signal)) });
  }
  await Promise.all(
    [1, 2].map(async (own) => {
      const watch = await startBrowser(url);
      for (const { token, readers } of [conversations[0], conversations[own]]) readers.push(await watch(token));
    }),
  );
  return conversations;
}

/** Each has a cart, and a header by which the tool tells them apart. */
async function openShoppers({ url, replicas }, count, signal) {
  const shoppers = [];
  while (shoppers.length < count) {
    const name = String(shoppers.length);
    const { id, token } = await replicas[0].conversation({ agent: 'shop', headers: { Shopper: name } });
    await replicas[0].post(id, cartCard('first'), { call: 'first' });
    const reader = followShop(url, token, signal);
    shoppers.push({ id, token, name, reader, presses: [], pageCalls: [], pressedCarts: new Set() });
  }
  return shoppers;
}

async function readFeed({ replicas }, id, after = '') {
  const readPage = async () => {
    const page = await (await replicas[0].request('GET', `/v1/conversations/${id}/answers?after=${after}`)).json();
    return page.answers && page;
  };
  const { answers, next } = await vi.waitUntil(readPage, PATIENCE);
  return answers.length > 0 ? [...answers, ...(await readFeed({ replicas }, id, next))] : [];
}

function webhooksOf({ receiver }, id) {
  return receiver.events(receiver.attempts.filter(({ body }) => body.includes(id)));
}

async function readBack(cluster, conversation) {
  const { id } = conversation;
  return { ...conversation, feed: await readFeed(cluster, id), committed: await cluster.committed(id) };
}

async function observeShopper(cluster, { id, name, presses, pageCalls, reader, reloaded }) {
  const requests = cluster.tool.requests.filter(({ headers }) => headers.shopper === name);
  return {
    id,
    presses,
    pageCalls,
    toolCalls: requests.map(({ headers, body }) => ({ key: headers['idempotency-key'], call: body.call })),
    feed: await readFeed(cluster, id),
    webhooks: webhooksOf(cluster, id),
    pages: [reader.seen(), reloaded.seen()],
  };
}

async function observe(cluster, { readers, ...conversation }) {
  return {
    ...conversation,
    webhooks: webhooksOf(cluster, conversation.id).map(({ answer }) => answer),
    readers: await Promise.all(readers.map(async ({ kind, seen }) => ({ kind, ...(await seen()) }))),
  };
}

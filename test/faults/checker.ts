// Judges a run from plain lists: what was acknowledged, what the engine holds, and what each reader saw.
// It imports nothing, so it shares no mistake with the product.

/** Everything that went wrong, as sentences. */
export function check(conversations) {
  return conversations.flatMap((conversation) =>
    [...checkStore(conversation), ...checkReaders(conversation), ...checkAnswers(conversation)].map(
      (fault) => `${conversation.id}: ${fault}`,
    ),
  );
}

/** The same for conversations in which buttons were pressed. */
export function checkShoppers(shoppers) {
  return shoppers.flatMap((shopper) =>
    [...checkPresses(shopper), ...checkPressCalls(shopper), ...checkShopPages(shopper)].map(
      (fault) => `${shopper.id}: ${fault}`,
    ),
  );
}

function* checkStore({ results, committed }) {
  const order = callsOf(committed);
  yield* exactlyOnce('the store', order, callsOf(results));
  const byCall = new Map(results.map((result) => [result.call, result]));
  let latestSent = 0;
  for (const { call, sentAt, acknowledgedAt } of order.flatMap((call) => byCall.get(call) ?? [])) {
    if (acknowledgedAt < latestSent) yield `the store has ${call} after a result that was sent later`;
    latestSent = Math.max(latestSent, sentAt);
  }
}

function* checkReaders({ results, answers, committed, readers }) {
  const acknowledged = callsOf(results);
  const byCommit = callsOf(committed);
  // On a page, a card stays where its placeholder first stood.
  const byPlace = callsOf(committed.toSorted((a, b) => a.place - b.place));
  for (const { kind, cards, callbacks, speech } of readers) {
    yield* exactlyOnce(`a ${kind}'s cards`, cards, acknowledged, kind === 'browser' ? byPlace : byCommit);
    yield* exactlyOnce(`a ${kind}'s callbacks`, callbacks, acknowledged, readers[0].callbacks);
    if (kind !== 'browser') continue;
    // A question that was answered while the page was away is rightly left unsaid.
    const isDue = (call) => speech.includes(call) || !callsOf(answers).includes(call);
    yield* exactlyOnce("a browser's speech", speech, acknowledged.filter(isDue), byCommit.filter(isDue));
  }
}

/** A webhook may come more than once, but always as the same answer, and never ahead of an earlier one. */
function* checkAnswers({ answers, feed, webhooks }) {
  yield* exactlyOnce('the feed', callsOf(feed), callsOf(answers));
  const distinct = [...new Map(webhooks.map((answer) => [answer.id, answer])).values()];
  yield* exactlyOnce('the webhook', callsOf(distinct), callsOf(answers), callsOf(feed));
  for (const { call, id, value } of answers) {
    const copies = [...feed, ...webhooks].filter((answer) => answer.call === call);
    const same = (copy) => copy.value === value && copy.id === (id ?? copies[0].id);
    if (!copies.every(same)) yield `the answer to ${call} changed on its way`;
  }
}

function* checkPresses({ presses, feed, webhooks }) {
  yield* exactlyOnce('the feed', callsOf(feed), callsOf(presses));
  const distinct = [...new Map(webhooks.map(({ answer }) => [answer.id, answer])).values()];
  yield* exactlyOnce('the webhook', callsOf(distinct), callsOf(presses));
  for (const { call, kind } of presses) {
    const answer = feed.find((each) => each.call === call);
    if (!answer) continue;
    const expected = { name: undefined, refusal: 'failed' };
    const status = kind in expected ? expected[kind] : 'done';
    if (answer.outcome?.status !== status && !answer.outcome?.unknown) yield `${call} has the wrong outcome`;
    const type = kind === 'name' ? 'answer' : 'press';
    const same = (event) => event.type === type && JSON.stringify(event.answer) === JSON.stringify(answer);
    if (!webhooks.filter((event) => event.answer.call === call).every(same)) yield `${call} changed on its way`;
  }
}

/** The work is never done twice, and is left undone only where the outcome is said to be unknown. */
function* checkPressCalls({ feed, toolCalls, pageCalls }) {
  for (const [key, calls] of Map.groupBy(toolCalls, ({ key }) => key)) {
    if (calls.length > 1) yield `the tool was called twice with the key ${key}`;
    if (!feed.some(({ id }) => id === key)) yield `the feed lost the press with the key ${key}`;
  }
  const made = callsOf([...toolCalls, ...pageCalls]);
  const due = feed.filter(({ call, outcome }) => outcome && (!outcome.unknown || made.includes(call)));
  yield* exactlyOnce('the tool or page', made, [...new Set(callsOf(due))]);
}

function* checkShopPages({ presses, pages }) {
  for (const { carts, buttons } of pages) {
    const ended = buttons.filter(({ status }) => status !== 'busy');
    yield* exactlyOnce("a page's ended presses", callsOf(ended), callsOf(presses));
    if (carts.length !== 1) yield `a page has ${carts.length} carts`;
    else if (carts[0] !== pages[0].carts[0]) yield 'two pages have different carts';
  }
}

function* exactlyOnce(where, seen, expected, order) {
  const counts = Map.groupBy(seen, (call) => call);
  const faults = expected.flatMap((call) => {
    const count = counts.get(call)?.length ?? 0;
    counts.delete(call);
    return count === 1 ? [] : `${where} ${count === 0 ? 'lost' : 'repeated'} ${call}`;
  });
  faults.push(...[...counts.keys()].map((call) => `${where} invented ${call}`));
  yield* faults;
  if (faults.length === 0 && order && seen.join() !== order.join()) yield `${where} came out of order`;
}

function callsOf(list) {
  return list.map(({ call }) => call);
}

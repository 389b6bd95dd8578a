// This is type-checked, and never run.
import { type Action, type Answer, type Conversation, cards } from '../../src/client/index.ts';

/** As it would be written for the first release. */
export async function withoutPresses(conversation: Conversation): Promise<string | undefined> {
  const { answer } = await conversation.post(cards.choiceList({ options: [{ value: 'tea' }] }), { wait: 60 });
  const closed: Answer = await conversation.closeCard('latest', { action: 'submit', value: 'tea' });
  switch (answer?.action) {
    case 'submit':
      return answer.text;
    case 'cancel':
      return closed.question;
  }
}

export async function withPresses(conversation: Conversation): Promise<unknown> {
  const actions: Action[] = [
    { label: 'Open', url: '/arc' },
    { label: 'Ask', name: 'ask', value: 1, text: 'Tell me more.' },
    { label: 'Buy', tool: 'buy', value: { sku: 'arc' }, style: 'primary', confirm: 'Sure?', once: true },
    { label: 'Save', page: 'save' },
  ];
  cards.productList({ products: [{ name: 'Arc', actions }] }, { numbered: true });
  cards.searchResults({ results: [{ title: 'Arc', actions }] });
  cards.places({ places: [{ name: 'Arc', actions }] });
  cards.comparison({ items: [{ name: 'Arc', actions }] });
  cards.order({ items: [{ name: 'Arc', actions }] }, { key: 'cart', actions });
  cards.dataTable({ columns: [{ key: 'do', type: 'actions' }], rows: [{ do: actions }] });
  cards.custom('seat', {}, { answerSchema: { type: 'string' } });
  // @ts-expect-error An action does one thing.
  actions.push({ label: 'Both', name: 'ask', tool: 'buy' });
  // @ts-expect-error A tool's arguments are an object.
  actions.push({ label: 'Buy', tool: 'buy', value: 'arc' });
  // @ts-expect-error An item is named in one way.
  await conversation.pick('latest', { position: 2, label: 'Arc' });

  const { answer, item } = await conversation.pick('latest', { position: 2, press: 'Buy' });
  return answer?.action === 'press' && answer.handled ? answer.outcome?.reply : item;
}

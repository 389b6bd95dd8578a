import { z } from 'zod';
import { cards, type ToolResponse } from '../../client/index.ts';
import { describeSlot, openSlots } from './slots.ts';
import { orders, policies, shoes, support } from './stock.ts';

/** What `useChat` posts, as far as the script reads it. */
export const chatRequest = z.object({
  messages: z.array(z.object({ role: z.string(), parts: z.array(z.looseObject({ type: z.string() })) })).min(1),
});

type Messages = z.output<typeof chatRequest>['messages'];

export interface Line {
  text: string;
  call?: { tool: string; output: ToolResponse };
}

export const PHRASES = ['running shoes', 'my orders', 'book a fitting', 'search returns', 'contact support'];

const quoted = new Intl.ListFormat('en', { type: 'disjunction' }).format(PHRASES.map((phrase) => `“${phrase}”`));
const HELP = `I follow a script, so I know only a few things. Try ${quoted}.`;

/** The first that matches wins, so "book a fitting for running shoes" is a booking. */
const TOPICS: [RegExp, (now: number) => Line][] = [
  [/\b(book(ing)?|fittings?|fitted|appointments?)\b/, offerFitting],
  [/\b(contact|customer (service|support)|human|(to|call|email) support)\b/, showSupport],
  [/\b(returns?|returning|refunds?|exchanges?)\b/, searchHelp],
  [/\b(orders|(my|last|latest|recent) order|order (status|history)|purchases?|deliver(y|ies))\b/, listOrders],
  [/\b(shoes?|sneakers?|trainers?|running)\b/, findShoes],
  [/\bsupport\b/, showSupport],
];

const calendar = z.object({
  client_side_data: z.object({
    uiData: z.object({ availableDates: z.array(z.iso.datetime({ local: true, precision: -1 })).max(200) }),
  }),
});

/** The agent's next line. Like a model, it knows only what the messages hold. */
export function nextLine(messages: Messages, now: number): Line {
  const parts = messages.findLast(({ role }) => role === 'user')?.parts ?? [];
  // News of presses goes ahead of the visitor's words, and asks for nothing.
  const said = wordsOf(String(parts.findLast(({ type }) => type === 'text')?.text ?? ''));
  const offer = messages.flatMap((message) => message.parts).findLast(({ type }) => type === 'tool-offer_fitting');
  const offered = calendar.safeParse(offer?.output).data?.client_side_data.uiData.availableDates ?? [];

  const picked = offered.map(describeSlot).find(({ day, time }) => said.includes(wordsOf(`${day} at ${time}`)));
  if (picked) return confirmFitting(picked);
  if (offer && /\b(cancel(l?ed)?|never ?mind)\b/.test(said) && !/\borders?\b/.test(said)) {
    return { text: 'No problem, I have dropped that fitting. Say “book a fitting” if you change your mind.' };
  }
  return TOPICS.find(([pattern]) => pattern.test(said))?.[1](now) ?? { text: HELP };
}

function wordsOf(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();
}

function findShoes(): Line {
  const say = 'Here are six running shoes. The Tempo Lite is on sale.';
  const output = cards.productList({ products: shoes }, { title: 'Running shoes', say });
  return { text: 'Let me see what is on the shelf.', call: { tool: 'find_shoes', output } };
}

function listOrders(): Line {
  const output = cards.dataTable(
    { headers: ['Item', 'Status', 'Total'], rows: orders, sortable: true },
    { title: 'Your orders', say: 'You have four orders, and the newest is on its way.' },
  );
  return { text: 'I’ll look them up.', call: { tool: 'list_orders', output } };
}

function searchHelp(): Line {
  const results = policies.map(({ id, title, text }) => ({ title, description: text, url: `shop#${id}` }));
  const say = 'I found three pages. In short, returns are free for sixty days.';
  const output = cards.searchResults({ query: 'returns', results }, { title: 'Help with returns', say });
  return { text: 'I’ll search our help pages.', call: { tool: 'search_help', output } };
}

function showSupport(): Line {
  const output = cards.contactCard(support, { say: 'You can call or write to our support team every day.' });
  return { text: 'These are the people to ask.', call: { tool: 'show_support', output } };
}

function offerFitting(now: number): Line {
  const output = cards.datePicker(
    { availableDates: openSlots(now) },
    { title: 'Book a fitting', subtitle: 'Free, and takes 30 minutes', say: 'Pick a day and a time for your fitting.' },
  );
  return { text: 'Let me check the diary.', call: { tool: 'offer_fitting', output } };
}

function confirmFitting({ day, time }: { day: string; time: string }): Line {
  const items = [
    { label: 'Day', value: day },
    { label: 'Time', value: time },
    { label: 'Where', value: support.address },
    { label: 'Bring', value: 'The shoes that you run in now' },
  ];
  const say = `Your fitting is booked for ${day} at ${time}.`;
  const output = cards.summary({ status: 'Confirmed', items }, { title: 'Your fitting', say });
  return { text: 'That time is yours.', call: { tool: 'book_fitting', output } };
}

import { z } from 'zod';
import { defineLayout } from '../../cards/layout.ts';

const MAX_CARDS = 12;

function namesLayout(card: unknown): boolean {
  return Object.keys(Object(card)).some((key) => /^(tool.?type|client.?side.?data)$/i.test(key));
}

export default defineLayout({
  schema: z.object(
    {
      cards: z
        .array(z.unknown(), 'must be a list')
        // A tool may have a "stack" of its own, such as a deck of playing cards.
        .refine((cards) => cards.length === 0 || cards.some(namesLayout), 'must hold cards that have a "toolType"'),
    },
    'must be an object with "cards"',
  ),
  shorten: ({ cards }) => (cards.length > MAX_CARDS ? { cards: cards.slice(0, MAX_CARDS) } : undefined),
  parts: ({ cards }) => cards,
});

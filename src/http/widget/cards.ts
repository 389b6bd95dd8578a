import type { Logger } from 'pino';
import { stackViewSchema } from '../../cards/controls.ts';
import { downloadOf } from '../../cards/download.ts';
import { drawReceipt, prepareCard } from '../../cards/draw.ts';
import { narrowToPart, viewFor } from '../../cards/parts.ts';
import { answerTo } from '../../conversation/answer-feed.ts';
import type { Conversations } from '../../conversation/conversations.ts';
import type { StoredCards } from '../../conversation/stored-cards.ts';
import { KeyedQueue } from '../../lib/keyed-queue.ts';
import { paced } from '../../lib/paced.ts';
import { defineRoute, param, type Route } from '../core/route.ts';
import { callView } from '../sse/entry-view.ts';
import { preferencesSchema, viewerFor } from '../sse/preferences.ts';

interface Dependencies {
  conversations: Conversations;
  cards: StoredCards;
  log: Logger;
}

export function cardRoutes({ conversations, cards, log }: Dependencies): Route[] {
  // A view holds its card in memory while it waits for its next slice, so a conversation gets one at a time.
  const views = new KeyedQueue();
  const downloads = new KeyedQueue();
  return [
    defineRoute({
      method: 'get',
      path: '/v1/widget/cards/:call',
      summary: 'A card in another view: sorted, searched, or at another page or month',
      access: 'token',
      cors: true,
      query: preferencesSchema.extend(stackViewSchema.shape),
      responses: { 200: { description: 'The card', type: 'text/html' } },
      async handle({ c, query, visit }) {
        const html = await views.run(visit.id, async () => {
          const { call, card } = await cards.find(visit, param(c, 'call'));
          const viewer = viewerFor(log, visit.settings, query, call.entry.place, call);
          const answer = card.layout.answer && (await answerTo(conversations, visit, call.id));
          if (answer) return await paced(() => drawReceipt(card, viewer, answer));
          const shown = narrowToPart(card, { ...viewer, view: viewFor(card, query) });
          await prepareCard(shown.card, shown.viewer);
          return await paced(() => callView(call.record, shown.card, shown.viewer).html);
        });
        return c.html(html, 200, { 'Cache-Control': 'no-store' });
      },
    }),

    defineRoute({
      method: 'get',
      path: '/v1/widget/cards/:call/download',
      summary: "The file that a card offers, such as a table's CSV, as it is searched and sorted",
      access: 'token',
      cors: true,
      query: preferencesSchema.extend(stackViewSchema.shape),
      responses: { 200: { description: 'The file', type: 'text/csv' } },
      async handle({ c, query, visit }) {
        const file = await downloads.run(visit.id, async () => {
          const { call, card } = await cards.find(visit, param(c, 'call'));
          const viewer = viewerFor(log, visit.settings, query, call.entry.place, call);
          const shown = narrowToPart(card, { ...viewer, view: viewFor(card, query) });
          return await downloadOf(shown.card, shown.viewer);
        });
        return c.body(file.content, 200, {
          'Content-Type': file.type,
          'Content-Disposition': `attachment; filename*=UTF-8''${encodeURIComponent(file.name)}`,
          'Cache-Control': 'no-store',
        });
      },
    }),
  ];
}

import { hash } from 'node:crypto';
import type { Context } from 'hono';
import { z } from 'zod';
import { stackViewSchema } from '../cards/controls.ts';
import type { Agents } from '../config/agents.ts';
import { type Conversations, unknownConversation } from '../conversation/conversations.ts';
import type { MergedSettings } from '../conversation/settings.ts';
import type { StoredCards } from '../conversation/stored-cards.ts';
import { readTranscript, type Transcript, type TranscriptEntry } from '../conversation/transcript.ts';
import { defineRoute, param, type Route } from '../http/core/route.ts';
import { type EntryContext, nameOf, viewOf } from './entry-view.ts';
import { findEntry, latestCursor } from './find-entry.ts';
import { HOME, type Pages, withQuery } from './pages.ts';

export interface Dependencies {
  conversations: Conversations;
  cards: StoredCards;
  agents: Agents;
}

const PATH = `${HOME}/conversations/:id`;
const after = z.string().optional();

export function conversationPageRoutes({ conversations, cards, agents }: Dependencies, pages: Pages): Route[] {
  function entryContextOf(c: Context, settings: MergedSettings): EntryContext {
    const agent = settings.agent === undefined ? undefined : agents.get(settings.agent);
    return { url: pages.conversation(c, param(c, 'id')), settings, agent, cards };
  }

  async function draw(c: Context, entry: TranscriptEntry, context: EntryContext): Promise<string> {
    return pages.fragment(c, entry.type, await viewOf(entry, context));
  }

  /** The entries that differ from those that the page is `showing`, and the poll that asks for the next changes. */
  async function changesOf(
    c: Context,
    transcript: Transcript,
    after: string | undefined,
    showing: string[],
  ): Promise<object> {
    const { entries, settings, next, seq } = transcript;
    const context = entryContextOf(c, settings);
    const gone = new Set(showing.flatMap((stamp) => stamp.match(/^e[\da-f]+/) ?? []));
    const changes = [];
    for (const entry of entries) {
      const name = nameOf(entry);
      const isNew = !gone.delete(name);
      if (!showing.includes(stampOf(entry))) changes.push({ name, isNew, html: await draw(c, entry, context) });
    }
    return {
      changes,
      gone,
      isEmpty: entries.length === 0,
      poll: withQuery(`${context.url}/changes`, { after, seq: String(seq), showing: entries.map(stampOf).join('_') }),
      later: next && withQuery(context.url, { after: next }),
      url: context.url,
    };
  }

  return [
    defineRoute({
      method: 'get',
      path: PATH,
      summary: 'A page of a conversation in the inspector',
      access: 'session',
      query: z.object({ after, latest: z.string().optional() }),
      responses: { 200: { description: 'Its messages, calls and answers', type: 'text/html' } },
      async handle({ c, query }) {
        const id = param(c, 'id');
        const after = query.latest ? await latestCursor(conversations, id) : query.after;
        const transcript = await readTranscript(conversations, id, after);
        const changes = await changesOf(c, transcript, after, []);
        return c.html(pages.page(c, 'conversation', id, { ...changes, id, after, settings: transcript.settings }));
      },
    }),

    defineRoute({
      method: 'get',
      path: `${PATH}/changes`,
      summary: 'What has changed on a page of the inspector',
      access: 'session',
      routine: true,
      query: z.object({ after, seq: z.string().optional(), showing: z.string().default('') }),
      responses: { 200: { description: 'Fragments for htmx', type: 'text/html' }, 204: { description: 'No change' } },
      async handle({ c, query }) {
        const id = param(c, 'id');
        const head = await conversations.read(id, []);
        if (!head) throw unknownConversation();
        if (String(head.expectedSeq) === query.seq) return c.body(null, 204);
        const transcript = await readTranscript(conversations, id, query.after);
        return c.html(
          pages.fragment(c, 'changes', await changesOf(c, transcript, query.after, query.showing.split('_'))),
        );
      },
    }),

    defineRoute({
      method: 'get',
      path: `${PATH}/entries/:entry`,
      summary: 'All of one message, call or answer in the inspector',
      access: 'session',
      query: stackViewSchema,
      responses: { 200: { description: 'The entry', type: 'text/html' } },
      async handle({ c, query }) {
        const id = param(c, 'id');
        const { entry, settings, after } = await findEntry(conversations, id, param(c, 'entry'));
        const context = { ...entryContextOf(c, settings), view: query };
        const back = withQuery(context.url, { after });
        return c.html(pages.page(c, 'entry', id, { id, back, html: await draw(c, entry, context) }));
      },
    }),
  ];
}

function stampOf(entry: TranscriptEntry): string {
  return `${nameOf(entry)}-${hash('sha256', entry.version).slice(0, 8)}`;
}

import { z } from 'zod';
import type { Agents } from '../../config/agents.ts';
import type { Limits } from '../../config/limits.ts';
import type { Conversations } from '../../conversation/conversations.ts';
import { startConversation } from '../../conversation/start.ts';
import { readJson } from '../../http/core/body.ts';
import type { Trust } from '../../http/core/forwarded.ts';
import { publicBase } from '../../http/core/forwarded.ts';
import type { RateLimit } from '../../http/core/rate-limit.ts';
import { defineRoute, type Route } from '../../http/core/route.ts';
import { Problem } from '../../lib/problem.ts';
import { demoView } from '../views.ts';
import { SHOP_AGENT } from './agent.ts';
import { chatRequest, nextLine, PHRASES } from './script.ts';
import { policies, shoes } from './stock.ts';
import { uiMessageResponse } from './ui-stream.ts';

const page = demoView('shop');

interface Dependencies {
  conversations: Conversations;
  agents: Agents;
  conversationRate: RateLimit;
  limits: Limits;
  trust: Trust;
}

export function shopRoutes({ conversations, agents, conversationRate, limits, trust }: Dependencies): Route[] {
  return [
    defineRoute({
      method: 'get',
      path: '/shop',
      summary: 'The demo shop',
      access: 'public',
      responses: { 200: { description: 'A page whose widget talks to a scripted agent', type: 'text/html' } },
      handle({ c }) {
        checkConnected(agents);
        return c.html(page({ base: publicBase(c, trust), phrases: PHRASES, shoes: shoes.slice(0, 4), policies }));
      },
    }),

    defineRoute({
      method: 'post',
      path: '/shop/conversations',
      summary: "Start a conversation with the shop's agent",
      access: 'public',
      responses: { 201: { description: 'Started', schema: z.object({ token: z.string() }) } },
      async handle({ c, client }) {
        checkConnected(agents);
        // A form cannot set a header, and another site's script would need a preflight, which is never granted.
        if (!c.req.header('X-Shop')) throw new Problem(403, "Only the shop's page may start its conversations.");
        await conversationRate.consume(SHOP_AGENT, client);
        const baseUrl = publicBase(c, trust);
        const { token } = await startConversation(conversations, { agent: SHOP_AGENT, baseUrl });
        return c.json({ token }, 201);
      },
    }),

    defineRoute({
      method: 'post',
      path: '/shop/chat',
      summary: "The shop's scripted agent: an AI SDK chat route that stores nothing",
      access: 'public',
      body: { description: 'What useChat sends', schema: chatRequest },
      responses: { 200: { description: 'A UI message stream', type: 'text/event-stream' } },
      async handle({ c }) {
        const { messages } = await readJson(c, limits, chatRequest);
        return uiMessageResponse(nextLine(messages, Date.now()));
      },
    }),
  ];
}

/** An app that is mounted in another does not know the address at which to call itself. */
function checkConnected(agents: Agents): void {
  if (!agents.has(SHOP_AGENT)) throw new Problem(404, 'The shop needs a server of its own: cuecard serve --demo.');
}

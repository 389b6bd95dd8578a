import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import type { Agents } from '../../config/agents.ts';
import type { Limits } from '../../config/limits.ts';
import type { Conversations } from '../../conversation/conversations.ts';
import { startConversation } from '../../conversation/start.ts';
import { readBytes, readJson } from '../../http/core/body.ts';
import type { Trust } from '../../http/core/forwarded.ts';
import { publicBase } from '../../http/core/forwarded.ts';
import type { RateLimit } from '../../http/core/rate-limit.ts';
import { defineRoute, param, type Route } from '../../http/core/route.ts';
import { Problem } from '../../lib/problem.ts';
import { demoView } from '../views.ts';
import { SHOP_AGENT } from './agent.ts';
import { CUSTOMER_HEADER, shopApi } from './api/api.ts';
import { policies, shoes } from './api/stock.ts';
import { nextLine, PHRASES } from './script/script.ts';
import { chatRequest, Turn } from './script/turn.ts';
import { uiMessageResponse } from './script/ui-stream.ts';

const page = demoView('shop');

interface Dependencies {
  conversations: Conversations;
  agents: Agents;
  conversationRate: RateLimit;
  limits: Limits;
  trust: Trust;
}

export function shopRoutes({ conversations, agents, conversationRate, limits, trust }: Dependencies): Route[] {
  const api = shopApi();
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
        // It goes to the agent and to each button's tool, and never to the browser.
        const headers = { [CUSTOMER_HEADER]: randomUUID() };
        const { token } = await startConversation(conversations, { agent: SHOP_AGENT, baseUrl, headers });
        return c.json({ token }, 201);
      },
    }),

    defineRoute({
      method: 'post',
      path: '/shop/chat',
      summary: "The shop's scripted agent: an AI SDK chat route",
      access: 'public',
      body: { description: 'What useChat sends', schema: chatRequest },
      responses: { 200: { description: 'A UI message stream', type: 'text/event-stream' } },
      async handle({ c }) {
        const { messages } = await readJson(c, limits, chatRequest);
        const turn = new Turn(messages, api, c.req.header(CUSTOMER_HEADER) ?? randomUUID());
        return uiMessageResponse(await nextLine(turn, Date.now()));
      },
    }),

    ...(['get', 'post', 'delete'] as const).map((method) =>
      defineRoute({
        method,
        path: '/shop/api/:path{.+}',
        summary: "The shop's own REST API, which knows nothing of cards",
        access: 'public',
        responses: { 200: { description: 'Shoes, a cart, orders, branches or a fitting' } },
        async handle({ c }) {
          const body = method === 'post' ? Buffer.from(await readBytes(c, limits, 'maxInputBytes')) : undefined;
          const headers = { [CUSTOMER_HEADER]: c.req.header(CUSTOMER_HEADER) ?? '' };
          const path = param(c, 'path').split('/').map(encodeURIComponent).join('/');
          return api.request(`/${path}${new URL(c.req.url).search}`, { method: method.toUpperCase(), headers, body });
        },
      }),
    ),
  ];
}

/** An app that is mounted in another does not know the address at which to call itself. */
function checkConnected(agents: Agents): void {
  if (!agents.has(SHOP_AGENT)) throw new Problem(404, 'The shop needs a server of its own: cuecard serve --demo.');
}

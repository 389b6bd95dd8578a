import { z } from 'zod';
import { startConversation } from '../../conversation/start.ts';
import { readJson } from '../../http/core/body.ts';
import { publicBase } from '../../http/core/forwarded.ts';
import { defineRoute } from '../../http/core/route.ts';
import { Problem } from '../../lib/problem.ts';
import type { Services } from '../../services.ts';
import { demoView } from '../views.ts';
import { SHOP_AGENT } from './agent.ts';
import { chatRequest, nextLine, PHRASES } from './script.ts';
import { policies, shoes } from './stock.ts';
import { uiMessageResponse } from './ui-stream.ts';

const page = demoView('shop');

export const shopRoutes = [
  defineRoute({
    method: 'get',
    path: '/shop',
    summary: 'The demo shop',
    access: 'public',
    responses: { 200: { description: 'A page whose widget talks to a scripted agent', type: 'text/html' } },
    handle({ c, services }) {
      checkConnected(services);
      return c.html(
        page({ base: publicBase(c, services.trust), phrases: PHRASES, shoes: shoes.slice(0, 4), policies }),
      );
    },
  }),

  defineRoute({
    method: 'post',
    path: '/shop/conversations',
    summary: "Start a conversation with the shop's agent",
    access: 'public',
    responses: { 201: { description: 'Started', schema: z.object({ token: z.string() }) } },
    async handle({ c, services, client }) {
      checkConnected(services);
      // A form cannot set a header, and another site's script would need a preflight, which is never granted.
      if (!c.req.header('X-Shop')) throw new Problem(403, "Only the shop's page may start its conversations.");
      await services.quotas.conversations.spend(SHOP_AGENT, client);
      const baseUrl = publicBase(c, services.trust);
      const { token } = await startConversation(services, { agent: SHOP_AGENT, baseUrl });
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
    async handle({ c, services }) {
      const { messages } = await readJson(c, services.limits, chatRequest);
      return uiMessageResponse(nextLine(messages, Date.now()));
    },
  }),
];

/** An app that is mounted in another does not know the address at which to call itself. */
function checkConnected({ agents }: Services): void {
  if (!agents.has(SHOP_AGENT)) throw new Problem(404, 'The shop needs a server of its own: cuecard serve --demo.');
}

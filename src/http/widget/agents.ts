import type { Context } from 'hono';
import { z } from 'zod';
import type { Agent } from '../../config/agents.ts';
import { startConversation } from '../../conversation/start.ts';
import { Problem } from '../../lib/problem.ts';
import type { Services } from '../../services.ts';
import { view } from '../../views/templates.ts';
import { publicBase } from '../core/forwarded.ts';
import { defineRoute, type Env, param } from '../core/route.ts';

const hostedPage = view('hosted');

export const agentRoutes = [
  defineRoute({
    method: 'post',
    path: '/v1/widget/conversations',
    summary: "Start a conversation from a page whose origin is on the agent's list",
    access: 'public',
    cors: true,
    query: z.object({ agent: z.string().max(100) }),
    responses: { 201: { description: 'Started', schema: z.object({ id: z.string(), token: z.string() }) } },
    async handle({ c, services, client, query: { agent } }) {
      checkOrigin(c, services, agent, findAgent(services, agent));
      await services.quotas.conversations.spend(agent, client);
      const { id, token } = await startConversation(services, { agent });
      return c.json({ id, token }, 201);
    },
  }),

  defineRoute({
    method: 'get',
    path: '/agents/:agent',
    summary: 'A page that shows the widget for an agent that lists any origin',
    access: 'public',
    responses: { 200: { description: 'The page', type: 'text/html' } },
    handle({ c, services }) {
      const name = param(c, 'agent');
      const { origins, locale } = findAgent(services, name);
      if (origins.length === 0) throw new Problem(404, 'This agent lists no origins, so browsers cannot start it.');
      // Framing it would get round the list of origins.
      c.header('Content-Security-Policy', `frame-ancestors 'self' ${origins.join(' ')}`);
      return c.html(hostedPage({ name, locale }));
    },
  }),
];

export function findAgent({ agents }: Services, name: string): Agent {
  const agent = agents.get(name);
  if (agent) return agent;
  throw new Problem(
    404,
    `No agent is named ${JSON.stringify(name)}. Check agentName, or add it to "agents" in CUECARD_CONFIG.`,
  );
}

function checkOrigin(c: Context<Env>, { trust }: Services, name: string, { origins }: Agent): void {
  const origin = c.req.header('Origin') ?? 'null';
  const isHostedPage =
    c.req.header('Sec-Fetch-Site') === 'same-origin' || origin === new URL(publicBase(c, trust)).origin;
  if (origins.includes(origin) || origins.includes('*') || (isHostedPage && origins.length > 0)) return;
  throw new Problem(
    403,
    `This page may not start "${name}". Add "${origin}" to that agent's "origins" in CUECARD_CONFIG.`,
  );
}

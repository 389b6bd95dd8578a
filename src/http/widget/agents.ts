import type { Context } from 'hono';
import { accepts } from 'hono/accepts';
import { z } from 'zod';
import type { Agent, Agents } from '../../config/agents.ts';
import type { Limits } from '../../config/limits.ts';
import { greeting } from '../../config/widget-settings.ts';
import type { Conversations } from '../../conversation/conversations.ts';
import { startConversation } from '../../conversation/start.ts';
import { Problem } from '../../lib/problem.ts';
import { languageCodes, translator } from '../../locales/translate.ts';
import { view } from '../../views/templates.ts';
import { findAgent, unknownAgent } from '../core/access.ts';
import { readJson } from '../core/body.ts';
import type { Trust } from '../core/forwarded.ts';
import { publicBase } from '../core/forwarded.ts';
import type { RateLimit } from '../core/rate-limit.ts';
import { defineRoute, type Env, param, type Route } from '../core/route.ts';
import { brandingOf, drawGreeting } from '../sse/branding.ts';
import { localeFor, preferencesSchema } from '../sse/preferences.ts';

const hostedPage = view('hosted');
const greetingBody = z.object({ text: greeting });

interface Dependencies {
  conversations: Conversations;
  agents: Agents;
  conversationRate: RateLimit;
  trust: Trust;
  limits: Limits;
}

export function agentRoutes({ conversations, agents, conversationRate, trust, limits }: Dependencies): Route[] {
  return [
    defineRoute({
      method: 'post',
      path: '/v1/widget/conversations',
      summary: "Start a conversation from a page whose origin is on the agent's list",
      access: 'public',
      cors: true,
      query: z.object({ agent: z.string().max(100) }),
      responses: { 201: { description: 'Started', schema: z.object({ id: z.string(), token: z.string() }) } },
      async handle({ c, client, query: { agent } }) {
        checkOrigin(c, trust, agent, findAgent(agents, agent));
        await conversationRate.consume(agent, client);
        const { id, token } = await startConversation(conversations, { agent });
        return c.json({ id, token }, 201);
      },
    }),

    defineRoute({
      method: 'get',
      path: '/v1/widget/agent',
      summary: "An agent's title, logo, greeting and starters, for a page that may start it",
      access: 'public',
      cors: true,
      routine: true,
      query: preferencesSchema.extend({ agent: z.string().max(100) }),
      responses: { 200: { description: 'Its `widget`, and whether it takes messages' } },
      handle({ c, query }) {
        const agent = findAgent(agents, query.agent);
        checkOrigin(c, trust, query.agent, agent);
        return c.json({ connected: agent.endpoint !== undefined, widget: brandingOf(agent, localeFor(agent, query)) });
      },
    }),

    defineRoute({
      method: 'post',
      path: '/v1/widget/greeting',
      summary: "Draw a page's own greeting, which is not kept",
      access: 'public',
      cors: true,
      routine: true,
      query: preferencesSchema,
      body: { description: 'The Markdown', schema: greetingBody },
      responses: { 200: { description: 'Drawn', schema: z.object({ html: z.string() }) } },
      async handle({ c, query }) {
        const { text } = await readJson(c, limits, greetingBody, 'maxInputBytes');
        return c.json({ html: drawGreeting(text, localeFor({}, query)) });
      },
    }),

    defineRoute({
      method: 'get',
      path: '/agents/:agent',
      summary: 'A page that shows the widget for an agent that lists any origin',
      access: 'public',
      responses: { 200: { description: 'The page', type: 'text/html' } },
      handle({ c }) {
        const name = param(c, 'agent');
        const { origins = [], locale, widget } = agents.get(name) ?? {};
        if (origins.length === 0) return refusePage(c, name, agents.has(name) ? noOrigins() : unknownAgent(name));
        // Framing it would get round the list of origins.
        c.header('Content-Security-Policy', `frame-ancestors 'self' ${origins.join(' ')}`);
        return c.html(hostedPage({ name, locale, title: widget?.title }));
      },
    }),
  ];
}

function noOrigins(): Problem {
  return new Problem(
    404,
    'This agent lists no origins, so browsers cannot start it. Give it "origins" in CUECARD_CONFIG.',
  );
}

/** A visitor who followed a link gets a page, and a program gets the problem as JSON. */
function refusePage(c: Context<Env>, name: string, problem: Problem): Response {
  if (!c.req.header('Accept')?.includes('text/html')) throw problem;
  const locale = accepts(c, {
    header: 'Accept-Language',
    supports: languageCodes,
    default: 'en',
    match: (wanted) =>
      wanted.map(({ type }) => type.split('-')[0] ?? '').find((code) => languageCodes.includes(code)) ?? 'en',
  });
  const refusal = { heading: translator(locale)('agentUnavailable'), cause: problem.message };
  return c.html(hostedPage({ name, locale, refusal }), 404);
}

function checkOrigin(c: Context<Env>, trust: Trust, name: string, { origins }: Agent): void {
  const origin = c.req.header('Origin') ?? 'null';
  const isHostedPage =
    c.req.header('Sec-Fetch-Site') === 'same-origin' || origin === new URL(publicBase(c, trust)).origin;
  if (origins.includes(origin) || origins.includes('*') || (isHostedPage && origins.length > 0)) return;
  throw new Problem(
    403,
    `This page may not start "${name}". Add "${origin}" to that agent's "origins" in CUECARD_CONFIG.`,
  );
}

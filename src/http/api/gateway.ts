import type { Context } from 'hono';
import { routePath } from 'hono/route';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { z } from 'zod';
import { toolResponseSchema } from '../../cards/read.ts';
import type { Agent, Agents, AnswerTool, Tool } from '../../config/agents.ts';
import type { AnswerCall, AnswerDependencies } from '../../gateway/answer-tool.ts';
import { type GatewayDependencies, relay } from '../../gateway/gateway.ts';
import { platforms } from '../../gateway/platforms/index.ts';
import type { ToolCall, ToolReply } from '../../gateway/platforms/platform.ts';
import type { GatewayCall } from '../../gateway/run-tool.ts';
import { toolUrl } from '../../gateway/tool-url.ts';
import { Problem } from '../../lib/problem.ts';
import { rulesOf } from '../../mapping/tool-rules.ts';
import { findAgent, isOneOf } from '../core/access.ts';
import { readBytes } from '../core/body.ts';
import { problemResponse } from '../core/problem-response.ts';
import { defineRoute, param, type Route } from '../core/route.ts';

const OUR_HEADER = /^(authorization|x-vapi-secret|cuecard-conversation)$/i;

interface Dependencies extends GatewayDependencies, AnswerDependencies {
  agents: Agents;
  apiKeys: string[];
}

export function gatewayRoutes(deps: Dependencies): Route[] {
  const { agents, apiKeys, limits } = deps;
  return [
    defineRoute({
      method: 'any',
      path: '/v1/agents/:agent/tools/:tool/*',
      summary: "Call an agent's tool and draw its response. More path, and any other query, go on to the tool.",
      access: 'gateway',
      query: z.object({
        conversation: z.string().optional().describe('Where to draw, as the header Cuecard-Conversation also says.'),
      }),
      body: { description: "The tool's input, or Vapi's or Retell's request", schema: z.unknown(), optional: true },
      responses: {
        200: { description: "The tool's response, with its status; for Vapi, {results}", schema: toolResponseSchema },
      },
      async handle({ c, query, grant }) {
        const agent = findAgent(agents, grant.agent);
        const addressed = param(c, 'tool');
        const tool = toolOf(agent, addressed);
        if (!tool) throw new Problem(404, 'This agent has no such tool. Add it to its "tools" in CUECARD_CONFIG.');
        const { pathname, search } = new URL(c.req.url);
        const path = restOf(c, pathname);
        const added = tool.builtin ? undefined : { url: toolUrl(tool.url, path, search), path, query: search };
        const incoming = { headers: c.req.raw.headers, body: await readBytes(c, limits) };
        const { calls, conversations, wrap, fit } = platforms[tool.protocol](incoming, limits, tool.secret);

        const keys = [...apiKeys, ...(agent.gatewayKey ?? [])];
        const toGatewayCall = (call: ToolCall): GatewayCall | AnswerCall => {
          // Vapi sends the calls of every tool that has no URL of its own to the assistant's.
          const { name = addressed } = call;
          const other = name === addressed ? undefined : toolOf(agent, name);
          const to = other?.protocol === tool.protocol ? { name, tool: other } : { name: addressed, tool, added };
          if (to.tool.builtin) return { ...call, tool: to.tool, query: c.req.query() };
          return {
            ...call,
            ...(to.added ?? { url: new URL(to.tool.url) }),
            rules: rulesOf(agent, to.name, to.tool),
            method: c.req.method,
            headersFor: (called) => headersFor(c, called, keys),
          };
        };
        const candidates = [c.req.header('Cuecard-Conversation'), query.conversation, ...conversations];
        const replies = await relay(deps, grant, candidates, calls.map(toGatewayCall));
        const reply = replies[0] as ToolReply;
        return wrap ? c.json(wrap(replies)) : passOn(c, fit?.(reply) ?? reply);
      },
    }),
  ];
}

function toolOf({ tools = {} }: Agent, name: string): Tool | AnswerTool | undefined {
  return Object.hasOwn(tools, name) ? tools[name] : undefined;
}

/** What the route's `*` matched, undecoded, under any prefix. */
function restOf(c: Context, pathname: string): string {
  const rest = pathname.split('/').slice(routePath(c).split('/').length - 1);
  return rest.map((segment) => `/${segment}`).join('');
}

function headersFor(c: Context, { forwardHeaders }: Tool, keys: string[]): Record<string, string> {
  const pairs = forwardHeaders.flatMap((name) => {
    const value = c.req.header(name);
    const isOurs = OUR_HEADER.test(name) || value?.split(/[\s,]+/).some((word) => isOneOf(word, keys));
    return value === undefined || isOurs ? [] : [[name, value]];
  });
  return Object.fromEntries(pairs);
}

function passOn(c: Context, reply: ToolReply): Response {
  if (reply instanceof Problem) return problemResponse(c, reply, { error: reply.message });
  const headers = { 'Content-Type': reply.type, 'X-Content-Type-Options': 'nosniff', 'Cache-Control': 'no-store' };
  return c.newResponse(
    reply.body.length > 0 ? Buffer.from(reply.body) : null,
    reply.status as ContentfulStatusCode,
    headers,
  );
}

import { randomUUID } from 'node:crypto';
import type { Context, Hono } from 'hono';
import { cors } from 'hono/cors';
import type { Logger } from 'pino';
import type { Agents } from '../../config/agents.ts';
import type { Conversations } from '../../conversation/conversations.ts';
import { openWithToken } from '../../conversation/tokens.ts';
import { Problem, parseOrRefuse } from '../../lib/problem.ts';
import type { Shutdown } from '../../lib/shutdown.ts';
import { bearerOf, checkApiKey, grantOf } from './access.ts';
import type { Trust } from './forwarded.ts';
import { clientAddress, forwarded } from './forwarded.ts';
import { problemPage, problemResponse } from './problem-response.ts';
import { type Env, methodsOf, type Route } from './route.ts';
import { checkSession } from './session.ts';

interface RouterDependencies {
  apiKeys: string[];
  agents: Agents;
  conversations: Conversations;
  trust: Trust;
  shutdown: Shutdown;
  log: Logger;
}

export function addRoutes(app: Hono<Env>, routes: Route[], deps: RouterDependencies): void {
  for (const route of routes) app.on(methodsOf(route), route.path, (c) => dispatch(route, c, deps));
}

/** Preflights and 404s, under `/v1/` only: a mounted app loses its `notFound`, and the host's other paths are not ours. */
export function addFallbacks(app: Hono<Env>, routes: Route[]): void {
  const preflight = cors({ allowMethods: ['GET', 'POST'], maxAge: 86_400 });
  app.options('/v1/widget/*', preflight);
  app.all('/v1/*', (c) => problemResponse(c, unknownRoute(c, routes)));
}

async function dispatch(route: Route, c: Context<Env>, deps: RouterDependencies): Promise<Response> {
  const { apiKeys, agents, conversations, trust, shutdown, log } = deps;
  const startedAt = performance.now();
  const requestId = forwarded(c, trust, 'X-Request-Id')?.match(/^[\w.=-]{1,128}$/)?.[0] ?? randomUUID();
  const client = clientAddress(c, trust);
  let conversation = c.req.param('id');
  let response: Response;
  let err: unknown;
  c.env?.outgoing?.setHeader('X-Request-Id', requestId);
  if (route.cors) c.env?.outgoing?.setHeader('Access-Control-Allow-Origin', '*');
  if (route.headers) for (const [name, value] of Object.entries(route.headers)) c.header(name, value);

  shutdown.enter();
  try {
    if (route.path !== '/healthz') shutdown.refuseIfBegun();
    if (route.access === 'key') checkApiKey(bearerOf(c), apiKeys);
    if (route.access === 'session') await checkSession(c, apiKeys);
    const token = route.tokenOf && (await route.tokenOf(c));
    const visit = route.access === 'token' ? await openWithToken(conversations, token || bearerOf(c)) : undefined;
    const grant = route.access === 'gateway' ? grantOf(c, agents, apiKeys) : undefined;
    conversation ??= visit?.id;
    const query = route.query ? parseOrRefuse(route.query, c.req.query()) : {};
    response = await route.handle({ c, query, client, visit, grant });
  } catch (error) {
    // A refusal may quote the body, so only the caller sees it.
    if (!(error instanceof Problem)) err = error;
    response = route.drawRefusal ? problemPage(c, error, route.drawRefusal) : problemResponse(c, error);
  }
  shutdown.leave();

  const { status } = response;
  const ms = Math.round(performance.now() - startedAt);
  const level = err ? 'error' : route.routine && status < 400 ? 'debug' : 'info';
  log[level]({ requestId, method: c.req.method, route: route.path, conversation, client, status, ms, err }, 'request');
  return response;
}

function unknownRoute(c: Context, routes: Route[]): Problem {
  const matches = ({ path }: Route): boolean =>
    path.startsWith('/v1/') && new RegExp(`${path.replace(/:\w+/g, '[^/]+')}$`).test(c.req.path);
  const methods = routes
    .filter(matches)
    .flatMap(methodsOf)
    .map((method) => method.toUpperCase());
  const hint = methods.length > 0 ? `This path takes ${methods.join(' or ')}.` : 'See /openapi.json.';
  return new Problem(404, `There is no such route. ${hint}`);
}

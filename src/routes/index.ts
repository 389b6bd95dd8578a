import { Hono } from 'hono';
import type { Settings } from '../config/environment.ts';
import type { Services } from '../services.ts';
import { agentRoutes } from './agents.ts';
import { answerRoutes } from './answers.ts';
import { cardRoutes } from './cards.ts';
import { conversationRoutes } from './conversations.ts';
import { demoRoutes } from './demo.ts';
import { addFallbacks, addRoutes } from './dispatch.ts';
import { gatewayRoutes } from './gateway.ts';
import { healthRoutes } from './health.ts';
import { openApiRoute } from './openapi.ts';
import { pushedStreamRoutes } from './pushed-streams.ts';
import { renderRoutes } from './render.ts';
import { resultRoutes } from './results.ts';
import type { Env, Route } from './route.ts';
import { staticRoute } from './static.ts';
import { streamRoutes } from './stream.ts';
import { turnRoutes } from './turns.ts';
import { visitorRoutes } from './visitor.ts';
import { widgetAnswerRoutes } from './widget-answers.ts';

export function createRouter(services: Services, settings: Settings): Hono<Env> {
  const app = new Hono<Env>({ strict: false });
  const routes = allRoutes(services, settings);
  addRoutes(app.basePath(settings.basePath), routes, services);
  addFallbacks(app.basePath(settings.basePath), routes);
  // A container's health check does not know the prefix.
  if (settings.basePath !== '/') addRoutes(app, healthRoutes, services);
  return app;
}

function allRoutes(services: Services, settings: Settings): Route[] {
  const routes = [
    ...conversationRoutes,
    ...resultRoutes,
    ...turnRoutes,
    ...pushedStreamRoutes,
    ...visitorRoutes,
    ...answerRoutes,
    ...widgetAnswerRoutes,
    ...agentRoutes,
    ...gatewayRoutes,
    ...renderRoutes,
    ...streamRoutes,
    ...cardRoutes,
    ...healthRoutes,
    staticRoute(services.layouts),
    ...(settings.demo ? demoRoutes : []),
  ];
  return [...routes, openApiRoute(routes)];
}

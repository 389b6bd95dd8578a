import { Hono } from 'hono';
import type { Settings } from '../config/environment.ts';
import { demoRoutes } from '../demo/playground-routes.ts';
import { healthRoutes } from '../http/admin/health.ts';
import { openApiRoute } from '../http/admin/openapi.ts';
import { answerRoutes } from '../http/api/answers.ts';
import { conversationRoutes } from '../http/api/conversations.ts';
import { gatewayRoutes } from '../http/api/gateway.ts';
import { pushedStreamRoutes } from '../http/api/pushed-streams.ts';
import { renderRoutes } from '../http/api/render.ts';
import { resultRoutes } from '../http/api/results.ts';
import { turnRoutes } from '../http/api/turns.ts';
import type { Env, Route } from '../http/core/route.ts';
import { addFallbacks, addRoutes } from '../http/core/router.ts';
import { agentRoutes } from '../http/widget/agents.ts';
import { widgetAnswerRoutes } from '../http/widget/answers.ts';
import { cardRoutes } from '../http/widget/cards.ts';
import { visitorRoutes } from '../http/widget/messages.ts';
import { staticRoute } from '../http/widget/static.ts';
import { streamRoutes } from '../http/widget/stream.ts';
import type { Services } from '../services.ts';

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

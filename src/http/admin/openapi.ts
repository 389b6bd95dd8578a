import { z } from 'zod';
import { description, version } from '../../config/package.ts';
import { problemSchema } from '../core/problem-response.ts';
import { type Content, defineRoute, methodsOf, type Route } from '../core/route.ts';
import { SESSION_COOKIE } from '../core/session.ts';

const SECURITY = {
  public: [],
  key: [{ apiKey: [] }],
  token: [{ token: [] }],
  session: [{ session: [] }],
  gateway: [{ gatewayKey: [] }, { vapiSecret: [] }, { apiKey: [] }],
};

export function openApiRoute(routes: Route[]): Route {
  let document: object | undefined;
  const route = defineRoute({
    method: 'get',
    path: '/openapi.json',
    summary: 'This document',
    access: 'public',
    responses: { 200: { description: 'OpenAPI 3.1', schema: z.looseObject({}) } },
    handle({ c }): Response {
      document ??= describe([...routes, route]);
      return c.json(document);
    },
  });
  return route;
}

function describe(routes: Route[]): object {
  const paths: Record<string, object> = {};
  for (const route of routes) {
    const path = route.path.replace(/:(\w+)(\{.*\})?/g, '{$1}').replace(/\/\*$/, '');
    for (const method of methodsOf(route).filter((method) => method !== 'options')) {
      const body = ['get', 'head', 'delete'].includes(method) ? undefined : route.body;
      paths[path] = { ...paths[path], [method]: operation({ ...route, body }) };
    }
  }
  return {
    openapi: '3.1.0',
    info: { title: 'Cuecard', version, description },
    // Relative to this document, so it holds under any prefix.
    servers: [{ url: '.' }],
    paths,
    components: {
      schemas: { Problem: jsonSchema(problemSchema) },
      securitySchemes: {
        apiKey: { type: 'http', scheme: 'bearer', description: 'CUECARD_API_KEY' },
        token: { type: 'http', scheme: 'bearer', description: "A conversation's token" },
        gatewayKey: { type: 'http', scheme: 'bearer', description: "An agent's gatewayKey" },
        session: { type: 'apiKey', in: 'cookie', name: SESSION_COOKIE, description: "The inspector's sign-in" },
        vapiSecret: { type: 'apiKey', in: 'header', name: 'X-Vapi-Secret', description: "An agent's gatewayKey" },
      },
    },
  };
}

function operation({ path, summary, access, query, body, responses }: Route): object {
  const inPath = [...path.matchAll(/:(\w+)/g)].map(([, name]) => ({
    name,
    in: 'path',
    required: true,
    schema: { type: 'string' },
  }));
  const inQuery = Object.entries(query?.shape ?? {}).map(([name, schema]) => ({
    name,
    in: 'query',
    schema: jsonSchema(schema),
  }));
  const problem = { 'application/problem+json': { schema: { $ref: '#/components/schemas/Problem' } } };
  return {
    summary,
    security: SECURITY[access],
    parameters: [...inPath, ...inQuery],
    requestBody: body && { required: !body.optional, ...content(body) },
    responses: {
      ...Object.fromEntries(Object.entries(responses).map(([status, response]) => [status, content(response)])),
      default: { description: 'A refusal, with its cause', content: problem },
    },
  };
}

function content({ description, type, schema }: Content): object {
  if (!type && !schema) return { description };
  return { description, content: { [type ?? 'application/json']: { schema: jsonSchema(schema ?? z.string()) } } };
}

function jsonSchema(schema: z.ZodType): object {
  const { $schema: _dialect, ...described } = z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' });
  return described;
}

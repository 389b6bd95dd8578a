import type { HttpBindings } from '@hono/node-server';
import type { Context } from 'hono';
import { z } from 'zod';
import type { Visit } from '../../conversation/tokens.ts';
import type { Grant } from '../../gateway/destination.ts';
import type { Problem } from '../../lib/problem.ts';

export type Env = { Bindings: HttpBindings };

/**
 * Who may call a route: anyone, or the holder of an API key, a conversation's token, an agent's gateway key or the
 * inspector's cookie.
 */
export type Access = 'public' | 'key' | 'token' | 'gateway' | 'session';

export interface RouteContext<A extends Access, Query> {
  c: Context<Env>;
  query: Query;
  /** The caller's address. */
  client: string | undefined;
  visit: A extends 'token' ? Visit : undefined;
  grant: A extends 'gateway' ? Grant : undefined;
}

export interface Content {
  description: string;
  /** JSON unless it says otherwise. */
  type?: string;
  schema?: z.ZodType;
}

/** One declaration gives a route its access check, its query and its part of the OpenAPI document. */
export interface Route<A extends Access = Access, Query extends z.ZodObject = z.ZodObject> {
  method: 'get' | 'post' | 'delete' | 'any';
  path: string;
  summary: string;
  access: A;
  /** Reads a token that is not in the `Authorization` header. */
  tokenOf?(c: Context<Env>): Promise<string | undefined>;
  /** Whether pages of any origin may call it. */
  cors?: boolean;
  /** Whether its successes are too common to log above `debug`. */
  routine?: boolean;
  /** Sent with every response, refusals too. */
  headers?: Record<string, string>;
  /** The HTML of a refusal, for a route that people open. Without it, a refusal is problem details. */
  drawRefusal?(c: Context<Env>, problem: Problem): string;
  query?: Query;
  body?: Content & { optional?: boolean };
  responses: Record<number, Content>;
  handle(call: RouteContext<A, z.output<Query>>): Response | Promise<Response>;
}

export function defineRoute<A extends Access, Query extends z.ZodObject>(route: Route<A, Query>): Route {
  return { ...route, query: route.query && z.compile(route.query) };
}

export function methodsOf({ method }: Route): string[] {
  return method === 'any' ? ['get', 'head', 'post', 'put', 'patch', 'delete', 'options'] : [method];
}

export function param(c: Context, name: string): string {
  return c.req.param(name) ?? '';
}

import { fillParts, partsOf } from '../config/url-parts.ts';
import { parseLossless } from '../lib/json.ts';
import { Problem } from '../lib/problem.ts';
import type { ToolRules } from '../mapping/tool-rules.ts';
import { addToQuery } from './argument-query.ts';
import { notCalled } from './arguments.ts';
import type { OutgoingCall } from './call-tool.ts';
import { isJsonObject, type Source, scalarText } from './exact-json.ts';
import { jsonBody } from './platforms/platform.ts';
import { fillArguments, type TemplateContext } from './templates.ts';
import { hasDotDotSegment, toolUrl } from './tool-url.ts';

type Request = Pick<OutgoingCall, 'url' | 'method' | 'body' | 'type'>;

const QUERY_METHODS = new Set(['GET', 'HEAD', 'DELETE']);

/**
 * The request that a tool's `method`, `arguments` and `{name}` make of a call, or the reason that none can be made.
 * A tool with none of them gets the call as it came.
 */
export function shapeRequest(
  context: TemplateContext,
  rules: ToolRules,
  call: Request & { path?: string | undefined },
  input: Source | Problem,
): Request | Problem {
  const { tool } = rules;
  if (!tool.method && !rules.arguments && partsOf(tool.url).length === 0) return call;
  if (input instanceof Problem) return input;
  try {
    return build(context, rules, tool.method ?? call.method, call.path ?? '', input);
  } catch (error) {
    if (error instanceof Problem) return error;
    throw error;
  }
}

function build(context: TemplateContext, rules: ToolRules, method: string, path: string, input: Source): Request {
  const { tool, arguments: template } = rules;
  const given = parseLossless(input.text);
  const made = template ? fillArguments(context, template, input, input) : given;
  // A name that the template spells out is never the caller's to fill directly.
  const templated = template?.kind === 'object' ? template.fields.map(([key]) => key) : [];
  const partOf = (name: string): unknown =>
    fieldOf(made, name) ?? (templated.includes(name) ? undefined : fieldOf(given, name));
  const base = fillParts(tool.url, (name) => encodePart(name, partOf(name)));
  const url = toolUrl(base, path, '');

  const parts = partsOf(tool.url);
  const rest = isJsonObject(made) && Object.fromEntries(Object.entries(made).filter(([name]) => !parts.includes(name)));
  if (!QUERY_METHODS.has(method)) return { url, method, ...jsonBody(rest || made) };
  if (!rest) throw notCalled(`the arguments of a ${method} must be an object.`);
  addToQuery(url, rest, context.limits);
  return { url, method, body: new Uint8Array(), type: null };
}

function fieldOf(values: unknown, name: string): unknown {
  return isJsonObject(values) && Object.hasOwn(values, name) ? values[name] : undefined;
}

/** Its refusals are logged, so they quote no value. */
function encodePart(name: string, value: unknown): string {
  const refuse = (fault: string): Problem => notCalled(`the argument "${name}", which is part of its URL, ${fault}.`);
  if (value === undefined || value === null) throw refuse('is missing');
  const text = scalarText(value);
  if (text === undefined) throw refuse('must be text or a number');
  if (!text.trim()) throw refuse('is empty');
  if (!text.isWellFormed()) throw refuse('is not valid Unicode');
  const encoded = encodeURIComponent(text);
  // Some proxies decode a path before they resolve it.
  if (text === '.' || hasDotDotSegment(`/${encoded}`)) throw refuse('may not be "." or hold the step ".."');
  return encoded;
}

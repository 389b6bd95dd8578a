import { dirname, resolve } from 'node:path';
import { Webhook } from 'standardwebhooks';
import { z } from 'zod';
import { describeIssues, issuesOf } from '../lib/problem.ts';
import { SetupError } from '../lib/setup-error.ts';
import { httpUrl, sharedSettings } from './conversation-settings.ts';
import { expandVariables, readJsonFile } from './json-file.ts';
import { mistakeInParts } from './url-parts.ts';
import { widgetSettings } from './widget-settings.ts';

/** The event streams in which an agent can reply. */
export const PROTOCOL_NAMES = ['ai-sdk', 'ag-ui'] as const;
/** The envelopes in which a voice platform can call the gateway. */
const PLATFORM_NAMES = ['json', 'vapi', 'retell'] as const;

const origin = z
  .string()
  .refine(
    (text) => text === '*' || (/^https?:\/\/[^/*]+\/?$/i.test(text) && URL.canParse(text)),
    'must be an origin, such as "https://shop.example", or "*"',
  )
  .overwrite((text) => URL.parse(text)?.origin ?? text);

const name = z.string().regex(/^[\w-][\w.-]{0,99}$/, 'must be letters, digits, ".", "-" or "_"');

const keyErrors: { error: z.core.$ZodErrorMap } = {
  error: (issue) => (issue.code === 'invalid_key' ? issue.issues[0]?.message : undefined),
};

const TRANSPORT_HEADER = /^(host|connection|keep-alive|content-length|transfer-encoding|upgrade|expect|te)$/i;

const headerName = z
  .string()
  .regex(/^[\w!#$%&'*+.^`|~-]+$/, 'must be the name of a header')
  .refine((header) => !TRANSPORT_HEADER.test(header), 'is set by the connection');

export const headersSchema = z.record(
  headerName,
  z.string().regex(/^[\t -~\xa0-\xff]*$/, 'must be one line of Latin-1 text'),
  keyErrors,
);

const outgoingUrl = httpUrl.refine(
  (url) => !URL.parse(url)?.username,
  'must hold no credentials; send them in "headers"',
);

const endpointSchema = z
  .strictObject({
    protocol: z.enum([...PROTOCOL_NAMES, 'webhook']),
    url: outgoingUrl,
    headers: headersSchema.default({}),
    body: z.record(z.string(), z.unknown()).default({}),
    history: z.boolean().default(true),
    secret: z.string().optional(),
  })
  .refine(({ protocol, secret = '' }) => protocol !== 'webhook' || isWebhookSecret(secret), {
    path: ['secret'],
    error: 'must be "whsec_" and base64, such as `openssl rand -base64 32` prints',
  });

const callerFields = {
  protocol: z.enum(PLATFORM_NAMES).default('json'),
  secret: z.string().trim().min(1, 'must not be empty').optional(),
  timeoutMs: z.int().min(1).max(600_000).optional(),
};

const argumentsTemplate = z
  .unknown()
  .refine(
    (template) =>
      typeof template === 'string' ? /^\{\{.*\}\}$/s.test(template) : typeof template === 'object' && template !== null,
    'must be an object, a list or one {{ expression }}',
  );

const ownToolSchema = z.strictObject({
  builtin: z.undefined().optional(),
  url: outgoingUrl,
  ...callerFields,
  headers: headersSchema.default({}),
  forwardHeaders: z.array(headerName).default([]),
  identity: z
    .union([z.literal('required'), z.array(headerName).min(1)], 'must be "required" or a list of header names')
    .optional(),
  fromCards: z.boolean().default(false),
  method: z
    .string()
    .toUpperCase()
    .pipe(z.enum(['GET', 'POST', 'PUT', 'PATCH', 'DELETE']))
    .optional(),
  // `mapping/tool-rules.ts` checks the templates and expressions of these four.
  arguments: argumentsTemplate.optional(),
  failIf: z.string('must be an expression, as text').optional(),
  reply: z.unknown().optional(),
  // biome-ignore lint/suspicious/noThenProperty: it is never a function, so a tool is not taken for a promise.
  then: z.strictObject({ tool: z.string(), arguments: argumentsTemplate.optional() }).optional(),
});

const answerToolSchema = z.strictObject({ builtin: z.literal('answer'), ...callerFields });

const toolSchema = z
  .discriminatedUnion('builtin', [ownToolSchema, answerToolSchema], {
    error: ({ code }) => (code === 'invalid_union' ? 'must be "answer", the one tool that is built in' : undefined),
  })
  .refine(({ protocol, secret }) => protocol === 'retell' || secret === undefined, {
    path: ['secret'],
    error: 'checks the signature of the protocol "retell"; other platforms send the agent\'s "gatewayKey" alone',
  })
  .superRefine((tool, context) => {
    const message = !tool.builtin && mistakeInParts(tool.url, Boolean(tool.method ?? tool.arguments));
    if (message) context.addIssue({ code: 'custom', path: ['url'], message });
  });

const gatewayKeys = z
  .string()
  .transform((text) => text.split(',').flatMap((key) => key.trim() || []))
  .pipe(z.array(z.string().regex(/^[!-~]+$/, 'must be printable ASCII with no spaces')).min(1, 'holds no key'));

export const agentSchema = z.strictObject({
  origins: z.array(origin).default([]),
  ...sharedSettings.shape,
  widget: widgetSettings.optional(),
  endpoint: endpointSchema.optional(),
  gatewayKey: gatewayKeys.optional(),
  tools: z.record(name, toolSchema, keyErrors).optional(),
  /** By tool: a mapping, the path of a file that holds one, or a list of either. `mapping/` checks them. */
  cards: z.record(z.string(), z.unknown()).optional(),
});

export const configSchema = z.strictObject({
  $schema: z.string().optional(),
  agents: z.record(name, agentSchema, keyErrors).default({}),
});

export type Config = z.input<typeof configSchema>;
export type Endpoint = z.output<typeof endpointSchema>;
export type Tool = z.output<typeof ownToolSchema>;
export type AnswerTool = z.output<typeof answerToolSchema>;
export type Agent = z.output<typeof agentSchema>;
export type Agents = ReadonlyMap<string, Agent>;
export type ProtocolName = (typeof PROTOCOL_NAMES)[number];

/** The agents of a config file, or of the same thing as an object. */
export function loadAgents(source: string | Config | undefined, variables: NodeJS.ProcessEnv): Map<string, Agent> {
  try {
    const given =
      typeof source === 'string' ? readJsonFile(source, variables) : expandVariables(source ?? {}, variables);
    const parsed = configSchema.safeParse(given);
    if (!parsed.success) throw new Error(describeIssues(issuesOf(parsed.error)));
    const folder = typeof source === 'string' ? dirname(source) : '.';
    return new Map(
      Object.entries(parsed.data.agents).map(([name, agent]) => [
        name,
        readMappingFiles(name, agent, folder, variables),
      ]),
    );
  } catch (error) {
    const cause = (error as Error).message;
    throw new SetupError(`CUECARD_CONFIG${typeof source === 'string' ? ` (${source})` : ''}: ${cause}`);
  }
}

/** Replaces each path among an agent's mappings with what its file holds. */
function readMappingFiles(name: string, agent: Agent, folder: string, variables: NodeJS.ProcessEnv): Agent {
  const read = (mapping: unknown, tool: string): unknown => {
    if (Array.isArray(mapping)) return mapping.flatMap((each) => read(each, tool));
    try {
      return typeof mapping === 'string' ? readJsonFile(resolve(folder, mapping), variables) : mapping;
    } catch (error) {
      throw new Error(`agents.${name}.cards.${tool} (${mapping}): ${(error as Error).message}`);
    }
  };
  if (!agent.cards) return agent;
  const cards = Object.entries(agent.cards).map(([tool, mapping]) => [tool, read(mapping, tool)]);
  return { ...agent, cards: Object.fromEntries(cards) };
}

function isWebhookSecret(secret: string): boolean {
  try {
    return Boolean(new Webhook(secret));
  } catch {
    return false;
  }
}

/** The tools whose output reaches a browser only where `shareOutput` is set and allows it. */
export function privateToolsOf({ tools = {}, cards = {} }: Agent): string[] {
  const names = Object.entries(tools).flatMap(([name, tool]) => {
    if (tool.builtin) return [];
    if (tool.then) return [name, tool.then.tool];
    return tool.fromCards || tool.reply !== undefined ? name : [];
  });
  return [...names, ...Object.keys(cards)];
}

/** The agents whose tools' whole output any visitor can read, though nobody said that they should. */
export function agentsSharingByDefault(agents: Agents): string[] {
  return [...agents].flatMap(([name, agent]) => {
    const kept = privateToolsOf(agent);
    const isShared = ([tool, { builtin }]: [string, Tool | AnswerTool]): boolean => !builtin && !kept.includes(tool);
    return agent.shareOutput === undefined && Object.entries(agent.tools ?? {}).some(isShared) ? name : [];
  });
}

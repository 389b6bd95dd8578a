import { randomUUID } from 'node:crypto';
import type { Tool } from '../config/agents.ts';
import type { Limits } from '../config/limits.ts';
import { decodeText } from '../lib/json.ts';
import { Problem } from '../lib/problem.ts';
import type { Template } from '../mapping/template.ts';
import { type FollowUp, hasRules, type ToolRules } from '../mapping/tool-rules.ts';
import { ownJsonOf } from '../tool-formats/own-json.ts';
import type { Outcome } from '../tool-formats/tool-output.ts';
import { readArguments } from './arguments.ts';
import { type CallDependencies, callTool, outcomeOfReply, reportCall } from './call-tool.ts';
import { type Source, sourceOf } from './exact-json.ts';
import { jsonBody, type ToolCall, type ToolReply } from './platforms/platform.ts';
import { shapeRequest } from './shape-request.ts';
import { fillArguments, fillReply, holds, type TemplateContext } from './templates.ts';
import { NoReply } from './tool-request.ts';

/** A platform's or a button's call of a tool. */
export interface GatewayCall extends ToolCall {
  rules: ToolRules;
  /** The method and URL, unless the tool's rules make others. */
  method: string;
  url: URL;
  /** What the caller added to the tool's URL, still encoded. */
  path?: string | undefined;
  query?: string | undefined;
  isPress?: boolean;
  /** The caller's headers that this tool, or that of its `then`, gets. */
  headersFor(tool: Tool): Record<string, string>;
}

/** On whose behalf a tool is called. `identity` is absent where the store could not say. */
export interface Caller extends Pick<TemplateContext, 'agent' | 'settings'> {
  identity: Record<string, string> | undefined;
}

/** What is stored and drawn of a call. */
export interface ToolResult extends Outcome {
  tool: string;
  input: unknown;
  followUpFailed: boolean;
  startedAt: number;
  errorStatus: number | undefined;
}

interface ToolRun {
  /** What the agent gets. It waits for a `then` only if it reads it. */
  reply: Promise<ToolReply>;
  result: Promise<ToolResult>;
}

type Context = CallDependencies & Caller;

/** One request and its reply, after `failIf`. */
interface Exchange {
  rules: ToolRules;
  input: Source;
  reply: ToolReply;
  /** Set where the tool itself answered with an error. */
  errorStatus?: number | undefined;
}

const NOTHING: Source = { value: null, text: 'null' };
const REPORTED_FAILURE = 'The call failed: the tool said so in its response.';

/** The one way in which a tool is called, by a platform or by a press. */
export function runTool(deps: CallDependencies, caller: Caller, call: GatewayCall): ToolRun {
  const context = { ...deps, ...caller };
  const { followUp, reply: template } = call.rules;
  const startedAt = Date.now();
  const first = exchange(context, call, call.isPress || hasRules(call.rules));
  const second = first.then((done) =>
    followUp && succeeded(done) ? follow(context, call, followUp, done) : undefined,
  );
  return {
    reply: first.then(async (done) =>
      template ? replyOf(context, template, done, followUp?.isInReply ? await second : undefined) : done.reply,
    ),
    result: second.then(async (followed) => {
      const { rules, input, reply, errorStatus } = followed ?? (await first);
      const followUpFailed = followUp !== undefined && !followed && succeeded(await first);
      return { ...outcomeOfReply(reply), tool: rules.name, input: input.value, followUpFailed, startedAt, errorStatus };
    }),
  };
}

async function exchange(context: Context, call: GatewayCall, acceptsText: boolean): Promise<Exchange> {
  const { rules } = call;
  const { name, tool } = rules;
  const given = readArguments(call.query ?? '', call.body, context.limits);
  const input = given instanceof Problem ? NOTHING : given;
  const request = shapeRequest(context, rules, call, given);
  const sent =
    request instanceof Problem
      ? request
      : await callTool(context, { ...request, tool, acceptsText, forwarded: call.headersFor(tool) }, context.identity);
  const reply = applyFailIf(context, { rules, input, reply: sent });
  reportCall(context, context.agent, name, reply);
  return { rules, input, reply, errorStatus: sent instanceof Problem || sent.status < 400 ? undefined : sent.status };
}

function applyFailIf(context: Context, { rules, input, reply }: Exchange): ToolReply {
  if (!rules.failIf || reply instanceof Problem || reply.status >= 400) return reply;
  try {
    const response = responseOf(reply, context.limits);
    if (!holds(context, rules.failIf, response, input)) return reply;
    // The response says why, which the agent needs. Only `error` is stored.
    const body = `{"error":${JSON.stringify(REPORTED_FAILURE)},"response":${response.text}}`;
    return { status: 422, type: 'application/json', body: Buffer.from(body) };
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    return new NoReply(502, `The tool answered, but "failIf" could not tell whether it worked. ${error.message}`);
  }
}

/** Calls the tool of a `then`. Returns nothing if that fails, since the first call has still succeeded. */
async function follow(
  context: Context,
  call: GatewayCall,
  { rules, arguments: template }: FollowUp,
  first: Exchange,
): Promise<Exchange | undefined> {
  const { limits, log, agent } = context;
  let status: number;
  try {
    const next: GatewayCall = {
      ...jsonBody(fillArguments(context, template, responseOf(first.reply, limits), first.input)),
      rules,
      method: 'POST',
      url: new URL(rules.tool.url),
      // Given the first call's `Idempotency-Key`, an API may replay that call's response.
      headersFor: (tool) => ({ ...call.headersFor(tool), 'Idempotency-Key': randomUUID() }),
    };
    // Plain text is no success here: this response makes the card, so text would replace a cart with an empty one.
    const second = await exchange(context, next, false);
    // Nor is a body that is missing, unless a 204 says that there is nothing.
    const { reply } = second;
    if (!(reply instanceof Problem) && succeeded(second) && (reply.body.length > 0 || reply.status === 204))
      return second;
    status = reply.status;
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    status = error.status;
  }
  log.warn({ agent, tool: rules.name, after: first.rules.name, status }, 'The tool of a "then" failed');
  return undefined;
}

function replyOf(context: Context, template: Template, first: Exchange, second: Exchange | undefined): ToolReply {
  if (!succeeded(first)) return first.reply;
  const { limits, log, agent } = context;
  let made: unknown;
  try {
    // biome-ignore lint/suspicious/noThenProperty: it is the variable `$then`, and never a function.
    const variables = { input: first.input, then: second ? responseOf(second.reply, limits) : NOTHING };
    made = fillReply(context, template, responseOf(first.reply, limits), variables);
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    log.warn({ agent, tool: first.rules.name, failure: error.message }, 'A "reply" could not be made');
    // The work is done, and an error would invite the agent to do it again.
    made = { status: 'done', note: `The call worked, but its reply could not be made. ${error.message}` };
  }
  // A 204 or 205 can have no body.
  const { status } = first.reply;
  return { status: status < 204 ? status : 200, type: 'application/json', body: jsonBody(made).body };
}

function succeeded({ reply }: Exchange): boolean {
  return reply.status < 400;
}

/** A response as a mapping sees it. An empty one is `null`. */
function responseOf(reply: ToolReply, limits: Limits): Source {
  if (reply instanceof Problem || reply.body.length === 0) return NOTHING;
  const sent = sourceOf(decodeText(reply.body), limits);
  const { json, hasFailed } = ownJsonOf(sent.value, limits);
  return hasFailed ? sent : { ...sent, value: json };
}

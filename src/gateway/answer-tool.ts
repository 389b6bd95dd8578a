import type { AnswerTool } from '../config/agents.ts';
import { identifier, optional } from '../config/conversation-settings.ts';
import type { Limits } from '../config/limits.ts';
import type { Conversations } from '../conversation/conversations.ts';
import { type PickReply, type PickRequest, pick, pickInputSchema } from '../conversation/picks.ts';
import type { StoredCards } from '../conversation/stored-cards.ts';
import { parseJson } from '../fields/json.ts';
import { isAbsent } from '../fields/reading.ts';
import { decodeText, isRecord } from '../lib/json.ts';
import { Problem, parseOrRefuse } from '../lib/problem.ts';
import { withTimeout } from '../lib/timeout.ts';
import { StoreUnavailable } from '../store/store.ts';
import type { CallDependencies } from './call-tool.ts';
import { type Destination, UNKNOWN } from './destination.ts';
import type { ToolCall, ToolReply } from './platforms/platform.ts';

/** A platform's call of the built-in answer tool. */
export interface AnswerCall extends ToolCall {
  tool: AnswerTool;
  /** The arguments of a platform that sends them in the URL. */
  query: Record<string, string | undefined>;
}

export interface AnswerDependencies extends CallDependencies {
  conversations: Conversations;
  cards: StoredCards;
}

const argumentsSchema = pickInputSchema.extend({ call: optional(identifier) });

const NO_SCREEN = 'The visitor has no screen in this call, so nothing was picked. Go on by voice, with what they said.';
const STORE_AWAY =
  'The screen cannot be reached just now, so nothing was picked. Try once more, or ask the visitor to tap their choice.';
const NOT_KNOWN =
  'It is not known whether this took effect. Do not repeat it: ask the visitor what their screen shows.';

/** It never fails: a platform may hide an error from its model, or retry it. */
export async function callAnswerTool(
  deps: AnswerDependencies,
  agent: string,
  call: AnswerCall,
  destination: Destination | undefined | typeof UNKNOWN,
): Promise<ToolReply> {
  const reply = await pickIn(deps, call, destination).catch((error: unknown): PickReply => {
    if (error instanceof Problem && error.status < 500) return { answer: null, reason: error.message };
    // The store logs its own outages.
    if (!(error instanceof StoreUnavailable)) deps.log.error({ err: error, agent }, 'The answer tool failed');
    return { answer: null, reason: NOT_KNOWN };
  });
  deps.metrics.gateway.inc({ outcome: 'success' });
  return { status: 200, type: 'application/json', body: Buffer.from(JSON.stringify(reply)) };
}

async function pickIn(
  deps: AnswerDependencies,
  call: AnswerCall,
  destination: Destination | undefined | typeof UNKNOWN,
): Promise<PickReply> {
  if (destination === UNKNOWN) return { answer: null, reason: STORE_AWAY };
  if (!destination?.isOwn) return { answer: null, reason: NO_SCREEN };
  const { limits, shutdown } = deps;
  const { timeoutMs = limits.gatewayTimeoutMs } = call.tool;
  const wait = { timeoutMs, pollMs: limits.heartbeatMs, signals: [shutdown.signal] };
  const request = requestOf(call, limits);
  return withTimeout(
    timeoutMs + limits.gatewayStoreMs,
    () => pick(deps, destination, request, wait),
    () => ({ answer: null, reason: NOT_KNOWN }),
  );
}

function requestOf({ body, query, fingerprint }: AnswerCall, limits: Limits): PickRequest {
  const text = decodeText(body).trim();
  const sent = (text && parseJson(text, limits)) || {};
  if (!isRecord(sent)) throw new Problem(422, 'The arguments must be an object, such as {"position": 2}.');
  // A model that must fill in every argument sends null, empty text or 0 for those that it does not mean.
  const given = Object.entries({ ...query, ...sent }).filter(
    ([name, value]) => !isAbsent(value) && value !== 'null' && !(name === 'position' && String(value) === '0'),
  );
  const { call = 'latest', ...input } = parseOrRefuse(argumentsSchema, Object.fromEntries(given));
  return { call, input, fingerprint };
}

import { hash, randomUUID } from 'node:crypto';
import type { Agents } from '../config/agents.ts';
import { withdrawCall } from '../conversation/calls.ts';
import type { Conversations } from '../conversation/conversations.ts';
import type { Draft } from '../conversation/draft.ts';
import { keyOf } from '../conversation/records.ts';
import type { Results } from '../conversation/results.ts';
import { Problem } from '../lib/problem.ts';
import { withTimeout } from '../lib/timeout.ts';
import { StoreUnavailable } from '../store/store.ts';
import { failureOf, type Outcome, PENDING } from '../tool-formats/tool-output.ts';
import { type AnswerCall, type AnswerDependencies, callAnswerTool } from './answer-tool.ts';
import type { CallDependencies } from './call-tool.ts';
import { type Destination, findDestination, type Grant, UNKNOWN } from './destination.ts';
import type { ToolReply } from './platforms/platform.ts';
import { type GatewayCall, runTool, type ToolResult } from './run-tool.ts';

export interface GatewayDependencies extends CallDependencies {
  conversations: Conversations;
  results: Results;
}

/**
 * Calls the tools side by side, and draws each call in the first of `candidates` that names a conversation.
 * The store may delay the replies by `gatewayStoreMs` in all. Drawing that takes longer goes on in the background.
 */
export async function relay(
  deps: GatewayDependencies & AnswerDependencies & { agents: Agents },
  grant: Grant,
  candidates: unknown[],
  gatewayCalls: (GatewayCall | AnswerCall)[],
): Promise<ToolReply[]> {
  if (gatewayCalls.length === 0) return [];
  const { limits, log, shutdown } = deps;
  const notDrawn = (error: unknown): undefined => {
    const cause = error instanceof Problem ? error.status : (error as Error).name;
    // The store logs its own outages.
    if (!(error instanceof StoreUnavailable)) log.warn({ agent: grant.agent, cause }, 'A gateway call was not drawn');
  };
  const finding = findDestination(deps.conversations, grant, candidates).catch((error: unknown) => {
    notDrawn(error);
    return UNKNOWN;
  });
  const startedAt = performance.now();
  const found = await withTimeout(
    limits.gatewayStoreMs,
    () => finding,
    () => UNKNOWN,
  );
  const identity = found === UNKNOWN ? UNKNOWN : (found?.identity ?? {});
  const settings = (found !== UNKNOWN && found?.viewer) || (deps.agents.get(grant.agent) ?? {});
  const caller = { agent: grant.agent, settings, identity: identity === UNKNOWN ? undefined : identity };
  const storeMsLeft = limits.gatewayStoreMs - (performance.now() - startedAt);

  async function drawOnceFound(gatewayCall: GatewayCall, result: Promise<ToolResult>): Promise<void> {
    const destination = await finding;
    if (!destination || destination === UNKNOWN) return;
    if (identity === UNKNOWN && Object.keys(destination.identity).length > 0) {
      // The tool ran under its own credentials, so its response may hold what is not this visitor's to see.
      return log.warn(
        { agent: grant.agent, tool: gatewayCall.rules.name },
        "A call without the visitor's headers was not drawn",
      );
    }
    await draw(deps.results, destination, gatewayCall, result);
  }

  const calls = gatewayCalls.map((gatewayCall) => {
    if (!('url' in gatewayCall))
      return { reply: callAnswerTool(deps, grant.agent, gatewayCall, found), drawn: undefined };
    const { reply, result } = runTool(deps, caller, gatewayCall);
    // A `then` may outlast the reply, even where nothing is drawn.
    shutdown.extendFor(result);
    return { reply, drawn: drawOnceFound(gatewayCall, result).catch(notDrawn) };
  });
  shutdown.enter();
  const drawn = Promise.all(calls.map((call) => call.drawn)).finally(() => shutdown.leave());
  const replying = Promise.all(calls.map((call) => call.reply));
  shutdown.extendFor(Promise.all([replying, drawn]));
  const replies = await replying;
  await withTimeout(
    storeMsLeft,
    () => drawn,
    () => undefined,
  );
  return replies;
}

async function draw(
  results: Results,
  destination: Destination,
  gatewayCall: GatewayCall,
  result: Promise<ToolResult>,
): Promise<void> {
  const { rules, method, url, fingerprint } = gatewayCall;
  const tool = rules.name;
  const id = fingerprint ? hash('sha256', `${tool} ${method} ${url} ${fingerprint}`).slice(0, 32) : randomUUID();
  const post = (call: string, outcome: Outcome, inSameCommit?: (draft: Draft) => Promise<void>): Promise<unknown> =>
    results.post(destination, { tool, ...outcome, call }, { lenient: true, inSameCommit });

  // The store may be back by the time that the tool answers.
  await post(id, PENDING).catch(() => {});
  const outcome = await result;
  try {
    await post(id, outcome);
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    if (error.status === 413) await post(id, failureOf(error.message));
    else if (error.status !== 409) throw error;
    else if (outcome.status === 'success') await post(`${id}-retry`, outcome, (draft) => replaceFailure(draft, id));
  }
}

/** A retry that succeeds takes the place of the failed attempt's notice. A card that was drawn stays. */
async function replaceFailure(draft: Draft, call: string): Promise<void> {
  await draft.load([keyOf('call', call)]);
  const earlier = draft.get('call', call)?.record;
  if (earlier?.status !== 'error') throw new Problem(409, 'This call was drawn before.');
  if (!earlier.withdrawn) await withdrawCall(draft, call);
}

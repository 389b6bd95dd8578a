import { viewerOf } from '../conversation/answers.ts';
import { isErased } from '../conversation/conversations.ts';
import type { Draft } from '../conversation/draft.ts';
import { HEADERS, headersOf } from '../conversation/identity.ts';
import { checkLease, endPress, holdPress, type PressOutcome } from '../conversation/press-outcomes.ts';
import { keyOf, type PressRecord } from '../conversation/records.ts';
import { retryWhileStoreIsDown } from '../conversation/store-outage.ts';
import { decodeText } from '../lib/json.ts';
import { Problem } from '../lib/problem.ts';
import { rulesOf, type ToolRules } from '../mapping/tool-rules.ts';
import { outcomeOfReply } from './call-tool.ts';
import type { GatewayDependencies } from './gateway.ts';
import { jsonBody, type ToolReply } from './platforms/platform.ts';
import { type Caller, runTool, type ToolResult } from './run-tool.ts';
import { NoReply } from './tool-request.ts';

/** A press that this replica has the lease for, and is about to call the tool of. */
interface PressPlan {
  conversation: { id: string; epoch: string };
  id: string;
  press: PressRecord;
  rules: ToolRules;
  caller: Caller;
}

/**
 * A press's job: starts the call of its tool, or ends the press if its replica is gone. It returns before
 * the tool does.
 */
export async function runPress(deps: GatewayDependencies, conversation: string, id: string): Promise<void> {
  const { conversations, shutdown } = deps;
  const keys = [keyOf('press', id), keyOf('lease', id), HEADERS];
  // A replica must not stop between taking a lease and calling the tool.
  shutdown.enter();
  try {
    const plan = await conversations.change(conversation, keys, (draft) => prepare(deps, draft, conversation, id));
    if (plan) shutdown.extendFor(callAndStore(deps, plan));
  } finally {
    shutdown.leave();
  }
}

async function prepare(
  { shutdown }: GatewayDependencies,
  draft: Draft,
  conversation: string,
  id: string,
): Promise<PressPlan | undefined> {
  const press = draft.get('press', id)?.record;
  if (press?.status !== 'busy') return void draft.schedule(keyOf('press', id), null);
  if (draft.get('lease', id)) return void (await checkLease(draft, id));
  // A stopping replica leaves the press to one that has the time to finish it.
  if (shutdown.signal.aborted) return void draft.schedule(keyOf('press', id), draft.now);

  const { agent = '', cardTools } = draft.settings;
  const { name = '' } = press.answer;
  const tool = cardTools?.includes(name) && draft.agent?.tools?.[name];
  if (!draft.agent || !tool || tool.builtin) {
    const reply = JSON.stringify({ error: 'The tool was not called, because it no longer has "fromCards".' });
    return void (await endPress(draft, id, { status: 'failed', reply }));
  }
  holdPress(draft, id);
  const { epoch } = draft.state;
  const caller = { agent, identity: headersOf(draft), settings: viewerOf(draft) };
  return { conversation: { id: conversation, epoch }, id, press, rules: rulesOf(draft.agent, name, tool), caller };
}

async function callAndStore(deps: GatewayDependencies, plan: PressPlan): Promise<void> {
  const { conversations, limits, log } = deps;
  const { conversation, id, press, rules, caller } = plan;
  const renew = (draft: Draft): void => {
    if (draft.get('press', id)?.record.status === 'busy') holdPress(draft, id);
  };
  const renewal = setInterval(
    // A renewal that fails is made up for by the next, or the lease lapses.
    () => conversations.change(conversation, [keyOf('press', id)], renew).catch(() => {}),
    limits.turnLeaseMs / 5,
  );
  try {
    const { id: key, value, variant } = press.answer;
    const body = jsonBody({ ...(value as object | null), ...(variant !== undefined && { variant }) });
    const headersFor = (): Record<string, string> => ({ 'Idempotency-Key': key });
    const url = new URL(rules.tool.url);
    const run = runTool(deps, caller, { ...body, rules, method: 'POST', url, headersFor, isPress: true });
    const [reply, result] = await Promise.all([run.reply, run.result]);
    await retryWhileStoreIsDown(deps, () => store(deps, plan, reply, result));
  } catch (error) {
    if (!isErased(error))
      log.error({ err: error, conversation: conversation.id, tool: rules.name }, 'A press was left to its lease');
  } finally {
    clearInterval(renewal);
  }
}

/** The result and the end of the press are one commit, so no page sees one without the other. */
async function store(
  { conversations, results, log }: GatewayDependencies,
  { conversation, id, press }: PressPlan,
  reply: ToolReply,
  result: ToolResult,
): Promise<void> {
  const end = (draft: Draft): Promise<void> => endPress(draft, id, pressOutcomeOf(reply));
  const pressed = { ...result, call: `press-${press.answer.id}`, pressedAt: press.place };
  try {
    await results.post(conversation, pressed, { lenient: true, inSameCommit: end });
  } catch (error) {
    if (!(error instanceof Problem) || error.status !== 413) throw error;
    log.warn(
      { conversation: conversation.id, tool: result.tool, failure: error.message },
      "A press's result was not drawn",
    );
    await conversations.change(conversation, [], end);
  }
}

function pressOutcomeOf(reply: ToolReply): PressOutcome {
  if (reply instanceof Problem) {
    return { status: reply instanceof NoReply ? 'unknown' : 'failed', reply: JSON.stringify({ error: reply.message }) };
  }
  const hasJson = reply.body.length > 0 && !reply.type.startsWith('text/');
  // A proxy's timeout says nothing of what the tool behind it did.
  const status = reply.status < 400 ? 'done' : reply.status === 504 ? 'unknown' : 'failed';
  return { status, reply: hasJson ? decodeText(reply.body) : outcomeOfReply(reply).text };
}

import { randomUUID } from 'node:crypto';
import type { Logger } from 'pino';
import { z } from 'zod';
import { hasActions } from '../cards/buttons.ts';
import { layoutNameOf } from '../cards/read.ts';
import type { Layouts } from '../cards/registry.ts';
import { type Limits, pastLimit } from '../config/limits.ts';
import { parseJsonInSteps } from '../fields/json.ts';
import { type Issue, Problem, parseOrRefuse } from '../lib/problem.ts';
import { runInSlices, type Steps } from '../lib/steps.ts';
import type { Metrics } from '../telemetry/metrics.ts';
import { type CallUpdate, updateCall } from './calls.ts';
import { type ConversationRef, type Conversations, idOf } from './conversations.ts';
import type { Draft } from './draft.ts';
import { type Hold, startHold } from './holds.ts';
import { awaitOutput } from './questions.ts';
import { type MappingSource, readResult } from './read-result.ts';
import { type CallRecord, keyOf } from './records.ts';
import type { StoredCards } from './stored-cards.ts';
import { keysOfTurn } from './turns.ts';

export interface Result
  extends Partial<Pick<CallRecord, 'status' | 'tool' | 'turn' | 'approval' | 'request' | 'expiresAt'>>,
    MappingSource {
  call?: string | undefined;
  /** The tool's response as it was sent, or `{error}` as JSON. Nothing for `pending`. */
  text?: string;
  startedAt?: CallUpdate['startedAt'];
  errorStatus?: CallUpdate['errorStatus'];
  resumed?: CallUpdate['resumed'];
  pressedAt?: CallUpdate['pressedAt'];
  followUpFailed?: CallUpdate['followUpFailed'];
}

interface PostOptions {
  /** No caller can act on a refusal, so a card that cannot be drawn becomes a notice and the call completes. */
  lenient?: boolean;
  /** The request will wait for the card's answer. */
  hold?: Hold | undefined;
  /** A rule for the same commit. It may throw, and then nothing is stored. */
  inSameCommit?: ((draft: Draft) => void | Promise<void>) | undefined;
}

export interface PostedResult {
  call: string;
  warnings: Issue[];
  /** Its card asks something, or has a button for the agent. */
  takesAnswer: boolean;
  epoch: string;
}

const message = z.object({ message: z.string() }).transform((error) => error.message);
const failure = z.object({ error: z.union([z.string(), message], 'must be a string') }, 'must be {"error": "…"}');

interface Dependencies {
  conversations: Conversations;
  cards: StoredCards;
  layouts: Layouts;
  limits: Limits;
  metrics: Metrics;
  log: Logger;
}

/** The one way in for a tool's result, whether it was posted, streamed or relayed by the gateway. */
export class Results {
  readonly #deps: Dependencies;

  constructor(deps: Dependencies) {
    this.#deps = deps;
  }

  /** Stores what a tool call returned, or its progress. Posting the same thing again is safe. */
  async post(ref: ConversationRef, result: Result, options: PostOptions = {}): Promise<PostedResult> {
    const { conversations, cards, layouts, limits, metrics, log } = this.#deps;
    const { call = randomUUID(), status = 'success', turn } = result;
    let layout = 'none';
    try {
      const { text, response } = await runInSlices(contentOf(status, result.text ?? '', limits));
      layout = layoutNameOf(response, layouts);
      const keys = [keyOf('call', call), ...keysOfTurn(turn)];
      const { outcome, warnings, refused, takesAnswer, epoch } = await conversations.change(
        ref,
        keys,
        async (draft) => {
          await options.inSameCommit?.(draft);
          const named = { ...result, status, tool: result.tool ?? draft.get('call', call)?.record.tool };
          const { card, warnings, refused, mapped, drawn } = await readResult(
            draft,
            layouts,
            named,
            response,
            options.lenient,
          );
          if (mapped) layout = layoutNameOf(drawn, layouts);
          const isAwaited = result.request !== undefined;
          // An input that makes no card is no result either: its tool may be one that runs elsewhere.
          if (isAwaited && !card && !refused) return { warnings, takesAnswer: false, epoch: draft.state.epoch };
          const entry = await updateCall(draft, { ...named, call, text, card, refused, mapped, warnings });
          if (isAwaited && entry) await awaitOutput(draft, call, { card, warnings });
          // A `pending` brings no card, and may leave an earlier one in place.
          if (entry && status !== 'pending') cards.cache(draft.state.epoch, entry, card);
          const takesAnswer =
            status === 'success' && card !== undefined && (!!card.layout.answer || hasActions(card, 'name'));
          if (takesAnswer && options.hold) await startHold(draft, call, options.hold);
          return { outcome: entry ? 'stored' : 'repeated', warnings, refused, takesAnswer, epoch: draft.state.epoch };
        },
      );
      if (outcome) metrics.results.inc({ layout, outcome: refused ? 'refused' : outcome });
      if (refused) {
        const paths = warnings.slice(0, 20).map(({ path }) => path);
        log.warn({ conversation: idOf(ref), layout, paths }, 'A card was refused');
      } else if (outcome === 'stored' && warnings.length > 0) metrics.warnings.inc({ layout }, warnings.length);
      return { call, warnings, takesAnswer, epoch };
    } catch (error) {
      metrics.results.inc({ layout, outcome: error instanceof Problem && error.status < 500 ? 'refused' : 'failed' });
      throw error;
    }
  }
}

function* contentOf(
  status: CallRecord['status'],
  text: string,
  limits: Limits,
): Steps<{ text: string; response?: unknown }> {
  if (status === 'pending') return { text: '' };
  if (Buffer.byteLength(text) > limits.maxResultBytes)
    throw pastLimit(limits, 'maxResultBytes', 'The result has too many bytes');
  const response = yield* parseJsonInSteps(text, limits);
  return status === 'error' ? { text: JSON.stringify(parseOrRefuse(failure, response)) } : { text, response };
}

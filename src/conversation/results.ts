import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { layoutNameOf, type Reading, readCard, speechOf } from '../cards/read.ts';
import { type Limits, pastLimit } from '../config/limits.ts';
import { parseJson } from '../fields/json.ts';
import { type Issue, Problem, parseOrRefuse } from '../lib/problem.ts';
import type { Services } from '../services.ts';
import { advanceCall } from './calls.ts';
import type { Draft } from './draft.ts';
import { type CallRecord, keyOf } from './records.ts';
import { settingsOf } from './settings.ts';
import { keysOfTurn } from './turns.ts';

export interface Result extends Partial<Pick<CallRecord, 'status' | 'tool' | 'turn' | 'approval'>> {
  call?: string | undefined;
  /** The tool's response as it was sent, or `{error}` as JSON. Nothing for `pending`. */
  text?: string;
}

export interface PostOptions {
  /** No caller can act on a refusal, so a card that cannot be drawn becomes a notice and the call completes. */
  lenient?: boolean;
  /** How long the caller will wait for the card's answer. */
  waitMs?: number;
  /** A rule for the same commit. It may throw, and then nothing is stored. */
  alongside?: ((draft: Draft) => void | Promise<void>) | undefined;
}

export interface Receipt {
  call: string;
  warnings: Issue[];
  takesAnswer: boolean;
}

const message = z.object({ message: z.string() }).transform((error) => error.message);
const failure = z.object({ error: z.union([z.string(), message], 'must be a string') }, 'must be {"error": "…"}');

/** Stores what a tool call returned, or its progress. Posting the same thing again is safe. */
export async function postResult(
  services: Services,
  id: string,
  result: Result,
  options: PostOptions = {},
): Promise<Receipt> {
  const { conversations, layouts, limits, metrics, log } = services;
  const { call = randomUUID(), status = 'success', tool, turn, approval } = result;
  let layout = 'none';
  try {
    const { text, response } = contentOf(status, result.text ?? '', limits);
    layout = layoutNameOf(response, layouts);
    const keys = [keyOf('call', call), ...keysOfTurn(turn)];
    const { outcome, warnings, refused, takesAnswer } = await conversations.change(id, keys, async (draft) => {
      await options.alongside?.(draft);
      const { card, warnings, refused } = read(services, draft, response, options.lenient);
      const outcome = await advanceCall(draft, limits, { call, status, tool, turn, approval, text, card, refused });
      const takesAnswer = status === 'success' && card?.layout.answer !== undefined;
      if (takesAnswer && options.waitMs) noteWait(draft, call, options.waitMs);
      return { outcome, warnings, refused, takesAnswer };
    });
    metrics.results.inc({ layout, outcome: refused ? 'refused' : outcome });
    if (refused)
      log.warn(
        { conversation: id, layout, paths: warnings.slice(0, 20).map(({ path }) => path) },
        'A card was refused',
      );
    else if (outcome === 'stored' && warnings.length > 0) metrics.warnings.inc({ layout }, warnings.length);
    return { call, warnings, takesAnswer };
  } catch (error) {
    metrics.results.inc({ layout, outcome: error instanceof Problem && error.status < 500 ? 'refused' : 'failed' });
    throw error;
  }
}

function contentOf(status: CallRecord['status'], text: string, limits: Limits): { text: string; response?: unknown } {
  if (status === 'pending') return { text: '' };
  if (Buffer.byteLength(text) > limits.maxResultBytes)
    throw pastLimit(limits, 'maxResultBytes', 'The result has too many bytes');
  const response = parseJson(text, limits);
  return status === 'error' ? { text: JSON.stringify(parseOrRefuse(failure, response)) } : { text, response };
}

function read(
  services: Services,
  draft: Draft,
  response: unknown,
  lenient = false,
): Reading & Pick<CallRecord, 'refused'> {
  const context = { ...settingsOf(services, draft.state), limits: services.limits };
  try {
    return readCard(response, services.layouts, context);
  } catch (error) {
    if (!lenient || !(error instanceof Problem)) throw error;
    return { warnings: error.errors, refused: { speech: speechOf(response, context) } };
  }
}

function noteWait(draft: Draft, call: string, waitMs: number): void {
  const until = draft.now + waitMs;
  draft.keep('held', call, { until });
  draft.state.heldUntil = Math.max(draft.state.heldUntil ?? 0, until);
}

import type { ConversationSettings } from '../config/conversation-settings.ts';
import { translator } from '../locales/translate.ts';
import { storeAnswer } from './answers.ts';
import type { Draft } from './draft.ts';
import { type Input, keyOf } from './records.ts';
import { sharesOutput } from './settings.ts';

/** A call waits for the visitor's yes or no. */
export interface Approval {
  approval: string;
  tool: string;
  title: string | undefined;
  reason: string | undefined;
  input: unknown;
  expiresAt?: number | undefined;
}

/** The card for a call that waits for approval, as a tool's response. */
export function approvalCard({ tool, title, reason, input }: Approval, settings: ConversationSettings): string {
  const prompt = reason || translator(settings.locale ?? 'en')('approve');
  const uiData = sharesOutput(settings, tool) ? { prompt, input } : { prompt, withheld: true };
  const metadata = { title: title || inWords(tool) };
  return JSON.stringify({
    client_side_data: { toolType: 'toolApproval', audioResponse: { text: prompt }, metadata, uiData },
  });
}

/**
 * The visitor has moved on, so a later yes would have nothing to approve. Closes each open approval and question
 * with a receipt that says so, and returns the refusals.
 */
export async function lapseApprovals(draft: Draft, locale = 'en'): Promise<Input[]> {
  const refusals: Input[] = [];
  const { approvals = [], questions = [] } = draft.state;
  for (const call of [...approvals, ...questions]) {
    await draft.load([keyOf('call', call)]);
    const stored = draft.get('call', call);
    if (!stored) continue;
    const text = translator(locale)(approvals.includes(call) ? 'approvalLapsed' : 'cancelled');
    const { id } = await storeAnswer(draft, stored, { action: 'cancel', value: null, text, source: 'widget' });
    refusals.push({ type: 'answer', id, call, locale, isDecision: true });
  }
  return refusals;
}

/** Marks the receipt of each granted approval among `approvals` to say that its call never returned a result. */
export async function markUnfinished(draft: Draft, approvals: string[]): Promise<void> {
  for (const { approval, call } of draft.state.granted ?? []) {
    if (!approvals.includes(approval)) continue;
    await draft.load([keyOf('answer', call)]);
    const stored = draft.get('answer', call);
    if (!stored) continue;
    const { answer, position = stored.entry.seq } = stored.record;
    // With no sender, so that no page reports the answer a second time.
    draft.publish('answer', call, { answer, unfinished: true, position });
  }
  draft.state.granted = undefined;
}

function inWords(name: string): string {
  const words = name.replace(/(?<=[a-z])(?=[A-Z])|[_-]+/g, ' ').toLowerCase();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

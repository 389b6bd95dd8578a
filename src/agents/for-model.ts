import type { Answer } from '../cards/answer.ts';
import { cutText } from '../cards/shorten.ts';
import { answerIn, keysOfAnswer } from '../conversation/answer-feed.ts';
import { ANSWERS } from '../conversation/answers.ts';
import type { Draft } from '../conversation/draft.ts';
import { outboxOf } from '../conversation/outbox.ts';
import type { Queued } from '../conversation/records.ts';

// What a visitor did on a card, in words for a connected agent's model.

const MAX_PRESSES = 20;
/** The newest reply shows the present state, so it gets more room than those before it. */
const LONGEST_REPLY = { newest: 8000, earlier: 1000 };

/** The label alone would not say which card was answered, nor give the value that the next tool call needs. */
export function describeAnswer(answer: Answer): string {
  const { question, tool, action, value, text } = answer;
  if (action === 'press') return linesOfPress(answer).join('\n');
  const lines = [question ? `Question: ${question}` : `Card: ${tool}`, `Answer: ${text}`];
  return (action === 'cancel' ? lines : [...lines, `Value: ${JSON.stringify(value)}`]).join('\n');
}

/** Tells of the handled presses since the agent's last turn, if there were any. `input` heads the outbox. */
export async function takePressNews(draft: Draft, input: Queued): Promise<string | undefined> {
  await draft.load([ANSWERS]);
  const from = input.toldOfPresses ?? draft.state.toldOfPresses ?? 0;
  const unheard = (draft.get('answers')?.record ?? []).filter(({ seq, replyLength }) => seq > from && replyLength);
  if (unheard.length === 0) return undefined;
  input.toldOfPresses = from;
  const outbox = outboxOf(draft);
  draft.keep('outbox', '', { ...outbox, queue: outbox.queue.with(0, input) });
  draft.state.toldOfPresses = unheard.at(-1)?.seq ?? from;

  const told = unheard.slice(-MAX_PRESSES);
  await draft.load(told.flatMap(keysOfAnswer));
  const answers = told.flatMap((listed) => answerIn(draft, listed) ?? []);
  const untold = unheard.length - told.length;
  return [
    'Since your last turn the visitor pressed buttons that act by themselves. These are not requests: do not repeat them.',
    ...(untold > 0 ? [`${untold} earlier presses are left out.`] : []),
    ...answers.map((answer) => describeHandled(answer, answer === answers.at(-1) ? 'newest' : 'earlier')),
  ].join('\n\n');
}

function describeHandled(answer: Answer, age: keyof typeof LONGEST_REPLY): string {
  const { status, unknown, reply = null } = answer.outcome ?? {};
  const outcome = unknown ? 'unknown; it may have taken effect, so check before trying it again' : status;
  const replied = cutText(JSON.stringify(reply), LONGEST_REPLY[age]);
  return [...linesOfPress(answer), `Outcome: ${outcome}`, `Reply: ${replied}`].join('\n');
}

function linesOfPress({ tool, text, name, value, variant }: Answer): string[] {
  const lines = [`Card: ${tool}`, `Pressed: ${text}`, `Action: ${name}`, `Value: ${JSON.stringify(value)}`];
  return variant === undefined ? lines : [...lines, `Variant: ${JSON.stringify(variant)}`];
}

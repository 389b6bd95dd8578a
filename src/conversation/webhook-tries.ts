import { cutForStorage } from './cut-for-storage.ts';
import type { Draft } from './draft.ts';
import { type Input, keyOf, type WebhookTry } from './records.ts';

const MAX_TRIES = 20;
const LONGEST_CAUSE = 200;

/** Keeps a try beside the message, answer or press that it carried: the first try, and the latest ones. */
export async function recordTry(draft: Draft, input: Input, made: Omit<WebhookTry, 'id'>): Promise<void> {
  const subject = subjectOf(input);
  await draft.load([keyOfTries(input)]);
  const { tries = [], count = 0 } = draft.get('webhook', subject)?.record ?? {};
  tries.push({ id: input.id, ...made, cause: made.cause && cutForStorage(made.cause, LONGEST_CAUSE) });
  if (tries.length > MAX_TRIES) tries.splice(1, 1);
  draft.keep('webhook', subject, { tries, count: count + 1 });
}

export function keyOfTries(input: Input): string {
  return keyOf('webhook', subjectOf(input));
}

function subjectOf(input: Input): string {
  if (input.type === 'message') return keyOf('message', input.line);
  if (input.type === 'press') return keyOf('press', input.press);
  return input.press === undefined ? keyOf('answer', input.call) : keyOf('press', input.press);
}

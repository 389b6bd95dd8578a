import type { Answer } from '../cards/answer.ts';
import { parseLossless } from '../lib/json.ts';
import { ANSWERS } from './answers.ts';
import type { ConversationRef } from './conversations.ts';
import { type Conversations, unknownConversation } from './conversations.ts';
import { cursorAt, resumeFrom } from './cursor.ts';
import type { Draft } from './draft.ts';
import { answerOf, keyOf, type Records } from './records.ts';

const PAGE_SIZE = 100;
/** A page ends once the replies of its presses are this long. */
const PAGE_LENGTH = 2 ** 20;

export interface AnswerPage {
  answers: Answer[];
  next: string;
}

/** Names an answer: a press, or else the one that closed the card of `call`. */
type AnswerRef = { call: string; press?: string | undefined } | { press: string };

/** The answers after a cursor, oldest first. A stale cursor replays from the start. */
export async function answersAfter(conversations: Conversations, id: string, after?: string): Promise<AnswerPage> {
  const draft = await conversations.read(id, [ANSWERS]);
  if (!draft) throw unknownConversation();
  const from = resumeFrom(after, { state: draft.state, head: { seq: draft.expectedSeq } }) ?? 0;
  const page = firstPage((draft.get('answers')?.record ?? []).filter(({ seq }) => seq > from));
  const keys = page.flatMap(keysOfAnswer);
  const stored = keys.length > 0 ? await conversations.read({ id, epoch: draft.state.epoch }, keys) : undefined;
  const answers = page.flatMap((listed) => (stored && answerIn(stored, listed)) ?? []);
  return { answers, next: cursorAt(draft.state.epoch, page.at(-1)?.seq ?? from) };
}

function firstPage(listed: Records['answers']): Records['answers'] {
  let length = 0;
  return listed.slice(0, PAGE_SIZE).filter(({ replyLength = 0 }) => {
    length += replyLength;
    return length - replyLength < PAGE_LENGTH;
  });
}

export function keysOfAnswer(ref: AnswerRef): string[] {
  if (ref.press !== undefined) return [keyOf('press', ref.press), keyOf('reply', ref.press)];
  return 'call' in ref ? [keyOf('answer', ref.call)] : [];
}

/** An answer as agents get it, from a draft that has loaded its keys. */
export function answerIn(draft: Draft, ref: AnswerRef): Answer | undefined {
  if (ref.press === undefined) {
    const stored = 'call' in ref ? draft.get('answer', ref.call) : undefined;
    return stored && answerOf(stored.record);
  }
  const answer = draft.get('press', ref.press)?.record.answer;
  const reply = draft.get('reply', ref.press)?.text;
  return answer?.outcome && reply ? { ...answer, outcome: { ...answer.outcome, reply: parseLossless(reply) } } : answer;
}

export async function findAnswer(
  conversations: Conversations,
  conversation: ConversationRef,
  ref: AnswerRef,
): Promise<Answer | undefined> {
  const draft = await conversations.read(conversation, keysOfAnswer(ref));
  if (!draft) throw unknownConversation();
  return answerIn(draft, ref);
}

/** The answer that closed a card. */
export function answerTo(
  conversations: Conversations,
  ref: ConversationRef,
  call: string,
): Promise<Answer | undefined> {
  return findAnswer(conversations, ref, { call });
}

/** What ends a `wait`: the card's answer or, if it asks nothing, its first press for the agent. */
export async function awaitedAnswer(
  conversations: Conversations,
  ref: ConversationRef,
  call: string,
): Promise<Answer | undefined> {
  const draft = await conversations.read(ref, [keyOf('answer', call), keyOf('pressed', call)]);
  if (!draft) throw unknownConversation();
  const press = draft.get('pressed', call)?.record.first;
  return press === undefined ? answerIn(draft, { call }) : findAnswer(conversations, ref, { press });
}

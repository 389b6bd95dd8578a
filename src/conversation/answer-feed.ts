import type { Answer } from '../cards/answer.ts';
import { ANSWERS } from './answers.ts';
import type { ConversationRef } from './conversations.ts';
import { type Conversations, unknownConversation } from './conversations.ts';
import { cursorAt, resumeFrom } from './cursor.ts';
import { keyOf } from './records.ts';

const PAGE_SIZE = 100;

export interface AnswerPage {
  answers: Answer[];
  next: string;
}

/** The answers after a cursor, oldest first. A stale cursor replays from the start. */
export async function answersAfter(conversations: Conversations, id: string, after?: string): Promise<AnswerPage> {
  const draft = await conversations.read(id, [ANSWERS]);
  if (!draft) throw unknownConversation();
  const from = resumeFrom(after, { state: draft.state, head: { seq: draft.expectedSeq } }) ?? 0;
  const page = (draft.get('answers')?.record ?? []).filter(({ seq }) => seq > from).slice(0, PAGE_SIZE);
  const keys = page.map(({ call }) => keyOf('answer', call));
  const stored = keys.length > 0 ? await conversations.read({ id, epoch: draft.state.epoch }, keys) : undefined;
  const answers = page.flatMap(({ call }) => stored?.get('answer', call)?.record.answer ?? []);
  return { answers, next: cursorAt(draft.state.epoch, page.at(-1)?.seq ?? from) };
}

export async function answerTo(
  conversations: Conversations,
  ref: ConversationRef,
  call: string,
): Promise<Answer | undefined> {
  const draft = await conversations.read(ref, [keyOf('answer', call)]);
  if (!draft) throw unknownConversation();
  return draft.get('answer', call)?.record.answer;
}

import type { Output } from '../../conversation/questions.ts';
import { type Item, isOpen, lastMessage, toolOf } from './ai-sdk-history.ts';
import { readerFor } from './ai-sdk-reader.ts';
import { CUT_OFF, type History } from './history.ts';
import type { Protocol, RequestOptions, VisitorInput } from './protocol.ts';

/** The UI message stream, and the request that `useChat` makes. */
export const aiSdk: Protocol = {
  buildRequest(
    history: History,
    input: VisitorInput,
    { conversation, body, withHistory }: RequestOptions,
  ): object | undefined {
    for (const output of input.lapsed ?? []) recordOutput(history, output);
    const resumes = input.output ? recordOutput(history, input.output) : recordDecision(history, input);
    if (!resumes && input.output?.status === 'shown') return undefined;
    if (!resumes) addUserMessage(history, input);
    else if (input.isMoreAwaited || lastMessage(history).some(([, part]) => waitsForVisitor(part))) return undefined;
    else closeCalls(history, ({ state }) => state !== 'approval-responded');
    const messages = messagesOf(history);
    const message = messages.at(-1);
    const request = {
      ...body,
      id: conversation,
      trigger: 'submit-message',
      messageId: resumes ? message?.id : undefined,
    };
    if (withHistory) return { ...request, messages };
    // A route that keeps its own history takes only a user's message as `message`.
    return resumes ? { ...request, messages: [message] } : { ...request, message };
  },

  unfinishedApprovals: (history: History): string[] =>
    lastMessage(history).flatMap(([, part]) => (part.approval?.approved && isOpen(part) ? part.approval.id : [])),

  reader: readerFor,
};

/** A question's request is the position of its call, since a call's own id may repeat. */
function recordOutput(history: History, { request, value }: Output): boolean {
  const [position, part] = lastMessage(history).find(([at, part]) => String(at) === request && part.toolCallId) ?? [];
  if (position === undefined) return false;
  if (part?.state === 'input-available') history.update(position, { state: 'output-available', output: value });
  return true;
}

function recordDecision(history: History, { decision }: VisitorInput): boolean {
  const [position, part] =
    lastMessage(history).find(([, { approval }]) => approval?.id === decision?.approval && approval) ?? [];
  if (position === undefined) return false;
  if (part && waitsForVisitor(part)) {
    const approval = { ...part.approval, approved: decision?.approved };
    history.update(position, { state: 'approval-responded', approval });
  }
  return true;
}

function addUserMessage(history: History, { id, text, news }: VisitorInput): void {
  history.removeLastExchange(id);
  closeCalls(history, () => true);
  history.add({ role: 'user', id });
  if (news) history.add({ type: 'text', text: news });
  history.add({ type: 'text', text });
}

function waitsForVisitor({ state, approval }: Item): boolean {
  return state === 'approval-requested' && !approval?.isAutomatic;
}

function closeCalls(history: History, shouldClose: (part: Item) => boolean): void {
  for (const [position, part] of lastMessage(history)) {
    if (part.toolCallId !== undefined && isOpen(part) && shouldClose(part)) history.update(position, cutOff(part));
  }
}

function cutOff({ approval }: Item): object {
  if (approval && !approval.approved) return { state: 'output-denied', approval: { ...approval, approved: false } };
  return { state: 'output-error', errorText: CUT_OFF, output: undefined, preliminary: undefined };
}

function messagesOf(history: History): (Item & { parts: Item[] })[] {
  const messages: (Item & { parts: Item[] })[] = [];
  for (const [, item] of history.entries<Item>()) {
    if (item.role) messages.push({ ...item, parts: [] });
    // A result whose call was never named cannot be told to a model.
    else if (item.type === 'text' ? item.text || item.state === 'done' : toolOf(item) !== '')
      messages.at(-1)?.parts.push(item);
  }
  return messages.filter(({ parts }) => parts.some(({ type }) => type !== 'step-start'));
}

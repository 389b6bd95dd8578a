import type { Limits } from '../../config/limits.ts';
import type { Output } from '../../conversation/questions.ts';
import { addUnheard, type Message, messagesToSend, openCalls, unheardMessages } from './ag-ui-history.ts';
import { AgUiReader } from './ag-ui-reader.ts';
import { interruptsIn, isGranted, recordAnswer, recordMessage, resumeFields } from './ag-ui-resume.ts';
import { stateToSend } from './ag-ui-state.ts';
import type { History } from './history.ts';
import type { AgentEvent, Protocol, RequestOptions, VisitorInput } from './protocol.ts';

/** AG-UI's events, and its `RunAgentInput`. */
export const agUi: Protocol = {
  buildRequest(
    history: History,
    input: VisitorInput,
    { conversation, turn, body, withHistory }: RequestOptions,
  ): object | undefined {
    const state = stateToSend(history, body.state);
    const resumes = recordAnswer(history, input) || (input.output && addOutput(history, input.output, input.id));
    if (resumes && input.isMoreAwaited) return undefined;
    const added = resumes ? [] : addMessage(history, input);
    const paused = interruptsIn(history).flatMap(([, item]) => item.paused);
    return {
      tools: [],
      context: [],
      forwardedProps: {},
      ...body,
      state,
      threadId: conversation,
      runId: turn,
      messages: withHistory ? messagesToSend(history, paused) : [...unheardMessages(history), ...added],
      ...resumeFields(history, body.forwardedProps),
    };
  },

  unfinishedApprovals: (history: History): string[] =>
    interruptsIn(history).flatMap(([, item]) =>
      isGranted(item) && hasNoResult(history, item.paused) ? item.request : [],
    ),

  refusesInOwnRun: (history: History): boolean => interruptsIn(history).length > 0,

  reader(history: History, limits: Limits): (event: unknown) => AgentEvent[] {
    const reader = new AgUiReader(history, limits);
    return (event) => reader.read(event);
  },
};

function hasNoResult(history: History, paused: string[]): boolean {
  const open = openCalls(history);
  return paused.length === 0 || paused.some((id) => open.has(id));
}

/** Answers a frontend tool's call with a `tool` message. Returns whether the history holds that call. */
function addOutput(history: History, { request, value }: Output, id: string): boolean {
  if (unheardMessages(history).some((message) => message.id === id)) return true;
  if (!openCalls(history).has(request)) return false;
  const content = typeof value === 'string' ? value : JSON.stringify(value);
  addUnheard(history, { id, role: 'tool', toolCallId: request, content });
  return true;
}

/** Returns the messages that it added, apart from those that count as unheard. */
function addMessage(history: History, input: VisitorInput): Message[] {
  const { id, text, news, lapsed = [] } = input;
  const newsId = `${id}-presses`;
  history.removeLastExchange(id);
  history.removeLastExchange(newsId);
  const isAnswer = recordMessage(history, input);
  for (const [index, output] of lapsed.entries()) addOutput(history, output, `${id}-${index}`);
  const added = [
    ...(news ? [{ id: newsId, role: 'user', content: news }] : []),
    ...(isAnswer ? [] : [{ id, role: 'user', content: text }]),
  ];
  // An agent that resumes a run may pass over the messages beside it, and leave them out of its snapshot.
  const resumes = interruptsIn(history).length > 0;
  for (const message of added) {
    if (resumes) addUnheard(history, message);
    else history.add(message);
  }
  return resumes ? [] : added;
}

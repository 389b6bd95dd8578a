import { abandonOpenCalls } from '../conversation/calls.ts';
import { finishTurn } from '../conversation/turns.ts';
import { type Issue, Problem } from '../lib/problem.ts';
import { History } from './protocols/history.ts';
import type { Protocol } from './protocols/protocol.ts';
import { type ReplyDependencies, ReplyWriter } from './reply-writer.ts';

interface Push {
  id: string;
  turn: string;
  protocol: Protocol;
  body: AsyncIterable<Uint8Array>;
}

/** Stores a reply that a pipeline streams to us, as one turn. The pipeline keeps its own history. */
export async function storePushedReply(deps: ReplyDependencies, { id, turn, protocol, body }: Push): Promise<Issue[]> {
  const { settings, state } = await deps.conversations.change(id, [], (draft) => draft);
  const conversation = { id, epoch: state.epoch };
  const reply = new ReplyWriter(deps, {
    conversation,
    turn,
    settings,
    protocol,
    history: new History(),
    isPushed: true,
  });
  let ending: string | undefined;
  try {
    ending = await reply.read(body);
  } finally {
    if (reply.events > 0) {
      const outcome = ending === 'failed' ? ending : 'interrupted';
      await deps.conversations.change(conversation, [], async (draft) => {
        await abandonOpenCalls(draft, turn);
        await finishTurn(draft, turn, ending === 'finished' ? undefined : { outcome });
      });
    }
  }
  if (reply.events === 0) throw new Problem(400, 'The body holds no server-sent events, such as `data: {"type": …}`.');
  if (ending !== 'cut') return reply.warnings;
  return [
    ...reply.warnings,
    { path: '', message: 'The stream ended before its last event, so the turn is shown as interrupted.' },
  ];
}

import { settingsOf } from '../conversation/settings.ts';
import { endTurn } from '../conversation/turn-end.ts';
import { finishTurn } from '../conversation/turns.ts';
import { type Issue, Problem } from '../lib/problem.ts';
import type { Services } from '../services.ts';
import { History } from './protocols/history.ts';
import type { Protocol } from './protocols/protocol.ts';
import { Reply } from './reply-writer.ts';

interface Push {
  conversation: string;
  turn: string;
  protocol: Protocol;
  body: AsyncIterable<Uint8Array>;
}

/** Draws a reply that a pipeline streams to us, as one turn. The pipeline keeps its own history. */
export async function drawPushedReply(
  services: Services,
  { conversation, turn, protocol, body }: Push,
): Promise<Issue[]> {
  const settings = await services.conversations.change(conversation, [], (draft) => settingsOf(services, draft.state));
  const reply = new Reply(services, { conversation, turn, settings, protocol, history: new History() });
  let ending: string | undefined;
  try {
    ending = await reply.read(body);
  } finally {
    if (reply.events > 0) {
      const outcome = ending === 'failed' ? ending : 'interrupted';
      await endTurn(services, conversation, turn, ending === 'finished' ? undefined : { outcome });
    }
  }
  if (reply.events === 0) throw new Problem(400, 'The body holds no server-sent events, such as `data: {"type": …}`.');
  // The same turn may have been pushed before, and have broken off.
  if (ending === 'finished') await finishTurn(services, conversation, turn);
  if (ending !== 'cut') return reply.warnings;
  return [
    ...reply.warnings,
    { path: '', message: 'The stream ended before its last event, so the turn is shown as interrupted.' },
  ];
}

import { llm, voice } from '@livekit/agents';
import type { Room } from '@livekit/rtc-node';
import { type Conversation, cards, showLiveKit } from 'cuecard/client';
import { z } from 'zod';

const findLamps = llm.tool({
  description: 'Finds lamps for a room, and shows them on the screen.',
  parameters: z.object({ room: z.string() }),
  execute: async ({ room }) => cards.productList({ products: [{ name: `Arc ${room} lamp`, price: 49.5 }] }),
});

export async function startAgent(session: voice.AgentSession, conversation: Conversation, room?: Room) {
  const stop = showLiveKit(session, conversation);
  const agent = new voice.Agent({ instructions: 'You sell lamps.', tools: { findLamps } });
  await session.start({ agent, room });
  return stop;
}

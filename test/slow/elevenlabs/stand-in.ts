import { createServer } from 'node:http';
import { listen } from '../../support/ports.ts';

export const GATEWAY_KEY = 'gateway-key-0123456789abcdef';

/** In place of ElevenLabs' service: it takes calls over a WebSocket, and calls the gateway as a webhook tool would. */
export async function startStandIn(gateway: string) {
  // The test's set-up installs this package, so it cannot be imported sooner.
  const { WebSocketServer } = await import('ws');
  const server = createServer();
  const sockets = new WebSocketServer({ server });
  const calls = [];

  sockets.on('connection', (socket) => {
    const send = (event) => socket.send(JSON.stringify(event));
    const call = {
      variables: undefined,
      /** Each user message and contextual update, as `type: text`. */
      told: [],
      ended: false,
      hears: (text) => send({ type: 'user_transcript', user_transcription_event: { user_transcript: text } }),
      says: (text) => send({ type: 'agent_response', agent_response_event: { agent_response: text } }),
      async useTool(name, input) {
        const response = await fetch(`${gateway}/${name}`, {
          method: 'POST',
          headers: {
            Authorization: `Bearer ${GATEWAY_KEY}`,
            'Content-Type': 'application/json',
            'Cuecard-Conversation': call.variables.cuecard_conversation,
          },
          body: JSON.stringify(input),
        });
        return response.json();
      },
    };
    socket.on('close', () => (call.ended = true));
    socket.on('message', (data) => {
      const { type, text, dynamic_variables } = JSON.parse(data);
      if (type === 'user_message' || type === 'contextual_update') call.told.push(`${type}: ${text}`);
      if (type !== 'conversation_initiation_client_data') return;
      call.variables = dynamic_variables;
      calls.push(call);
      send({
        type: 'conversation_initiation_metadata',
        conversation_initiation_metadata_event: {
          conversation_id: `call-${calls.length}`,
          agent_output_audio_format: 'pcm_16000',
          user_input_audio_format: 'pcm_16000',
        },
      });
    });
  });

  return {
    url: `ws://127.0.0.1:${await listen(server)}`,
    calls,
    close() {
      for (const socket of sockets.clients) socket.terminate();
      server.close();
    },
  };
}

import type { ConnectionState, StreamEvent } from '../connection.ts';
import type { Feed } from '../feed.ts';
import type { Panel } from '../panel.ts';
import type { Requests } from '../requests.ts';
import type { Narrator } from '../speech/narrator.ts';
import css from './chat/chat.css';
import { Composer } from './chat/composer.ts';
import { Microphone } from './chat/microphone.ts';
import { Outbox } from './chat/outbox.ts';
import { Turns } from './chat/turns.ts';
import { Voice } from './chat/voice.ts';

export interface Chat {
  /** Queues a message that the visitor did not type. Resolves once it is stored. */
  send(text: string): Promise<void>;
  receive(event: StreamEvent): void;
  onState(state: ConnectionState): void;
  /** The widget is off the page. */
  pause(): void;
  /** Drops the draft, unsent messages and running turns, before another conversation is shown. */
  clear(): void;
}

export type CreateChat = typeof createChat;

/**
 * How long to wait for a sent message to start a turn. A repeated message, or an answer to a waiting tool, starts none.
 */
const TURN_START_MS = 3000;

/** The message box, microphone and stop button, for an agent that takes messages. */
export default function createChat(
  panel: Panel,
  feed: Feed,
  narrator: Narrator,
  requests: Requests,
  start: () => Promise<unknown>,
): Chat {
  /** Whether this conversation's stream has been open. A reply that came before that would count as history. */
  let started = false;
  const turns = new Turns(requests, {
    onEnd: (speech) => voice.onTurnEnd(speech),
    onChange(): void {
      composer.showTurn(turns.running);
      voice.syncMicrophone();
    },
  });
  const outbox = new Outbox(requests, {
    start: async () => started || start(),
    onSent: () => turns.expectWithin(TURN_START_MS),
    onFailure(unsent, status): void {
      voice.end();
      turns.expectWithin(0);
      composer.restore(unsent);
      composer.showError(status === 413 ? 'tooLong' : 'notSent');
    },
  });
  const composer = new Composer(panel, {
    onSend: send,
    onType: () => voice.end(),
    onStop(): void {
      narrator.speaker.stop();
      turns.stop().catch(() => composer.showError('notSent'));
    },
  });
  const microphone = new Microphone(panel.labels, composer);
  const voice = new Voice(panel, narrator, microphone, { isBusy: () => turns.busy, onTranscript: send });

  function send(text: string): void {
    expectReply();
    outbox.sendTyped(text);
  }

  function expectReply(): void {
    turns.expect();
    // The feed follows new entries only from its end, so go there to show the reply.
    panel.scroller.scrollTop = panel.scroller.scrollHeight;
  }

  panel.adoptStyle('chat', css);
  // The retry button is about to be removed, which would send the keyboard focus out of the widget.
  panel.list.addEventListener('click', ({ target }) => {
    if ((target as Element).closest('[part~=retry]')) panel.scroller.focus({ preventScroll: true });
  });

  return {
    send(text): Promise<void> {
      expectReply();
      const sent = outbox.send(text);
      sent.catch(() => turns.expectWithin(0));
      return sent;
    },
    receive(event): void {
      if (event.name === 'hello') {
        const height = panel.scroller.clientHeight;
        composer.show(event.data.connected);
        // The message box has just made the feed shorter, which may hide the newest entry.
        if (panel.scroller.clientHeight < height) feed.showNewest();
        microphone.lang = event.data.locale;
        if (!event.data.connected) voice.end();
      }
      turns.receive(event);
    },
    onState(state): void {
      composer.disable(state === 'ended');
      if (state === 'open') started = true;
      if (state !== 'ended') return;
      started = false;
      voice.end();
      turns.clear();
    },
    pause: () => voice.end(),
    clear(): void {
      started = false;
      voice.end();
      outbox.clear();
      turns.clear();
      composer.clear();
    },
  };
}

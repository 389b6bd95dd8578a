import type { Panel } from '../../panel.ts';
import type { Narrator, VoiceListener } from '../../speech/narrator.ts';
import type { Microphone } from './microphone.ts';
import type { TurnSpeech } from './turns.ts';

interface VoiceHooks {
  isBusy(): boolean;
  onTranscript(text: string): void;
}

/** An engine gives up on silence after some seconds. This many in a row end the voice conversation. */
const MAX_SILENCES = 3;
const FAILED_TURN = '.cc-notice[data-state=failed]';

/** A voice conversation: listen, send, speak, and listen again. */
export class Voice implements VoiceListener {
  readonly #panel: Panel;
  readonly #narrator: Narrator;
  readonly #microphone: Microphone;
  readonly #hooks: VoiceHooks;
  /** Defined while a voice conversation is on. Aborting it removes the page-wide listeners. */
  #listeners: AbortController | undefined;
  #silences = 0;
  /** The running turn's text. Only its end tells whether that is spoken or goes to the live region. */
  #held: HTMLElement[] = [];

  constructor(panel: Panel, narrator: Narrator, microphone: Microphone, hooks: VoiceHooks) {
    this.#panel = panel;
    this.#narrator = narrator;
    this.#microphone = microphone;
    this.#hooks = hooks;
    narrator.listener = this;
    microphone.button.onclick = (): void => (this.#listeners && narrator.state === 'idle' ? this.end() : this.#begin());
    // Close the microphone when the widget is hidden, whether a bubble closed or the page hid it.
    new ResizeObserver(() => panel.frame.offsetWidth || this.end()).observe(panel.frame);
  }

  /** Opens the microphone if it is the visitor's turn, and closes it if not. */
  syncMicrophone(): void {
    if (!this.#mayListen) this.#microphone.close();
    // Deferred, because a replay stops one text and starts another, and the microphone must not open in between.
    else setTimeout(() => this.#listen());
  }

  end(): void {
    this.#listeners?.abort();
    this.#listeners = undefined;
    this.#microphone.button.ariaPressed = 'false';
    this.#microphone.close();
    this.#announce(this.#held.splice(0));
  }

  onTurnEnd(speech: TurnSpeech): void {
    const held = this.#held.splice(0);
    if (!this.#listeners) return;
    this.#silences = 0;
    this.#narrator.say(speech?.text, speech?.lang);
    if (!speech) this.#announce(held);
    // A failed turn speaks its notice, and not the text that had come.
    else if (held.some(isFailure)) this.#announce(held.filter((entry) => !isFailure(entry)));
  }

  onSpeechState(): void {
    this.syncMicrophone();
  }

  holds(entry: HTMLElement): boolean {
    const maySpeak = this.#listeners !== undefined && this.#narrator.enabled && this.#hooks.isBusy();
    if (!maySpeak || !entry.querySelector(`.cc-message, ${FAILED_TURN}`)) return false;
    this.#held.push(entry);
    return true;
  }

  get #mayListen(): boolean {
    return this.#listeners !== undefined && this.#narrator.state === 'idle' && !this.#hooks.isBusy();
  }

  #begin(): void {
    this.#listeners?.abort();
    this.#listeners = new AbortController();
    const options = { signal: this.#listeners.signal, capture: true };
    for (const type of ['click', 'keydown']) addEventListener(type, (event) => this.#interrupt(event), options);
    // Keys that are pressed inside the widget never reach the window.
    this.#panel.frame.addEventListener('keydown', (event) => this.#interrupt(event), options);
    addEventListener('visibilitychange', () => document.hidden && this.end(), options);
    this.#silences = 0;
    this.#microphone.button.ariaPressed = 'true';
    this.#narrator.speaker.stop();
    // Not deferred: some browsers open the microphone only during a tap.
    this.#listen();
  }

  #listen(): void {
    if (this.#mayListen)
      this.#microphone.open({ onTranscript: (text) => this.#onTranscript(text), onDenied: () => this.end() });
  }

  #onTranscript(text: string): void {
    this.#silences = text ? 0 : this.#silences + 1;
    if (text) this.#hooks.onTranscript(text);
    else if (this.#silences < MAX_SILENCES) this.syncMicrophone();
    else this.end();
  }

  #interrupt(event: Event): void {
    // Using a card shows that the visitor is still there, so earlier silences no longer count.
    if (event.composedPath().includes(this.#panel.frame)) this.#silences = 0;
    const pressesButton = !('key' in event) || event.key === 'Enter' || event.key === ' ';
    // Leave the microphone button to its own handler. If speech stopped here first, that handler would end the voice
    // conversation.
    if (pressesButton && event.composedPath().includes(this.#microphone.button)) return;
    if (this.#narrator.state === 'speaking') this.#narrator.speaker.stop();
  }

  #announce(entries: HTMLElement[]): void {
    for (const entry of entries) this.#panel.announce(entry.textContent);
  }
}

function isFailure(entry: HTMLElement): boolean {
  return entry.querySelector(FAILED_TURN) !== null;
}

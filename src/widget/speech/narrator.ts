import type { AgentOptions } from '../api.ts';
import { element, icon, STOP_ICON } from '../dom.ts';
import type { LabelKey } from '../labels.ts';
import { memory } from '../page-state.ts';
import type { Panel } from '../panel.ts';
import { Speaker, type SpeechState } from './speaker.ts';

const SPEAKER_ICON = 'M4 9.5v5h3.5L12 18V6L7.5 9.5z';

/** Lets a voice conversation keep its microphone closed while the narrator speaks. */
export interface VoiceListener {
  /** Called before the first sound, so that a microphone can close in time. */
  onSpeechState(): void;
  /** Whether it keeps this entry from the live region, because it may yet be spoken. */
  holds(entry: HTMLElement): boolean;
}

/** Sends each sentence to the speech engine or to the live region, never both, under the visitor's control. */
export class Narrator {
  readonly speaker: Speaker;
  state: SpeechState = 'idle';
  listener: VoiceListener | undefined;
  onState: ((state: SpeechState) => void) | undefined;
  readonly #panel: Panel;
  readonly #options: () => AgentOptions;
  readonly #buttons: Record<SpeechState, HTMLElement>;

  constructor(panel: Panel, options: () => AgentOptions) {
    const button = (name: LabelKey, path: string): HTMLElement =>
      element(
        'button',
        { class: `cc-tool cc-${name}`, part: name, hidden: '' },
        icon(path),
        panel.labels.bind(element('span', {}), { text: name }),
      );
    const play = button('play', 'M8 5v14l11-7z');
    const stop = button('stop', STOP_ICON);
    const mute = element(
      'button',
      { class: 'cc-tool cc-mute', part: 'mute', 'aria-pressed': String(memory.muted) },
      icon(`${SPEAKER_ICON}M15.5 9.5a3.5 3.5 0 0 1 0 5M18 7a7 7 0 0 1 0 10`),
      icon(`${SPEAKER_ICON}M16 9.5l5 5M21 9.5l-5 5`),
    );
    this.#panel = panel;
    this.#options = options;
    this.#buttons = { blocked: play, speaking: stop, idle: mute };
    this.speaker = new Speaker({
      options,
      onState: (state) => this.#show(state),
      onUnspoken: (text) => panel.announce(text),
    });
    panel.bar.append(play, stop, panel.labels.bind(mute, { 'aria-label': 'mute', title: 'mute' }));

    play.onclick = (): void => this.speaker.resume();
    stop.onclick = (): void => this.speaker.stop();
    mute.onclick = (): void => {
      memory.muted = !memory.muted;
      this.syncMute();
    };
    panel.list.addEventListener('click', ({ target }) => {
      const entry = (target as Element).closest('.cc-replay')?.closest<HTMLElement>('.cc-entry');
      if (!entry) return;
      this.speaker.stop();
      this.speaker.say(entry.dataset.speech ?? '', entry.dataset.speechLang ?? 'en');
    });
  }

  get enabled(): boolean {
    return this.#options().speech !== false;
  }

  say(text: string | undefined, lang = 'en'): void {
    if (!text || !this.enabled) return;
    if (memory.muted) this.#panel.announce(text);
    else this.speaker.say(text, lang);
  }

  /** Gives an entry that has no text to speak to screen readers. */
  announce(entry: HTMLElement): void {
    if (!this.listener?.holds(entry)) this.#panel.announce(entry.textContent);
  }

  onTap(): void {
    if (this.enabled) this.speaker.prime();
  }

  /** Follows the Mute button of any page. */
  syncMute(): void {
    const { idle: mute } = this.#buttons;
    if (mute.ariaPressed === String(memory.muted)) return;
    mute.ariaPressed = String(memory.muted);
    if (memory.muted) this.speaker.stop();
  }

  #show(state: SpeechState): void {
    const { blocked: play, speaking: stop } = this.#buttons;
    const hadFocus = play.matches(':focus') || stop.matches(':focus');
    const wasSpeaking = this.state === 'speaking';
    this.state = state;
    this.listener?.onSpeechState();
    this.onState?.(state);
    play.hidden = state !== 'blocked';
    stop.hidden = state !== 'speaking';
    // Hiding the focused button would send the keyboard focus out of the widget.
    if (hadFocus) this.#buttons[state].focus();
    if (wasSpeaking !== (state === 'speaking')) this.#panel.emit(wasSpeaking ? 'agent:speechend' : 'agent:speechstart');
  }
}

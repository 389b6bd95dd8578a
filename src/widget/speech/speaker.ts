import type { AgentOptions } from '../api.ts';
import { splitIntoChunks } from './chunks.ts';
import { chooseVoice } from './voices.ts';

export type SpeechState = 'idle' | 'speaking' | 'blocked';

interface SpeakerHooks {
  options(): AgentOptions;
  onState(state: SpeechState): void;
  /** The engine is missing or cannot say this. */
  onUnspoken(text: string): void;
}

interface Chunk {
  text: string;
  lang: string;
}

const WATCHDOG_INTERVAL_MS = 400;

/** Says texts one after another, and holds them while the browser wants a tap first. */
export class Speaker {
  readonly #hooks: SpeakerHooks;
  #queue: Chunk[] = [];
  /** Held so that the browser does not collect it, and lose its events, in mid-sentence. */
  #current: SpeechSynthesisUtterance | undefined;
  #watchdog = 0;
  #primed = false;

  constructor(hooks: SpeakerHooks) {
    this.#hooks = hooks;
    // Browsers start loading their voices on the first call, so make it before the first sentence is due.
    window.speechSynthesis?.getVoices();
  }

  say(text: string, lang: string): void {
    if (window.speechSynthesis) {
      this.#queue.push(...splitIntoChunks(text, lang).map((chunk) => ({ text: chunk, lang })));
      this.resume();
    } else this.#hooks.onUnspoken(text);
  }

  /** Speaks the next chunk in the queue. Calling it during a tap lifts the autoplay block. */
  resume(): void {
    if (this.#current) return;
    const [chunk] = this.#queue;
    this.#hooks.onState(chunk ? 'speaking' : 'idle');
    if (chunk) this.#utter(chunk);
  }

  /** Some engines speak later only if they have once spoken within a tap. */
  prime(): void {
    if (this.#primed || this.#current || !window.speechSynthesis) return;
    this.#primed = true;
    // Empty text would hang Chromium's link to speech-dispatcher on Linux for good.
    speechSynthesis.speak(new SpeechSynthesisUtterance(' '));
  }

  stop(): void {
    const speaking = this.#current;
    this.#queue = [];
    this.#current = undefined;
    clearInterval(this.#watchdog);
    if (speaking) speechSynthesis.cancel();
    this.#hooks.onState('idle');
  }

  #utter({ text, lang }: Chunk): void {
    const { rate, voice } = this.#hooks.options();
    const utterance = new SpeechSynthesisUtterance(text);
    const finish = (error?: string): void => {
      if (this.#current !== utterance) return;
      this.#current = undefined;
      clearInterval(this.#watchdog);
      if (error === 'not-allowed') {
        this.#hooks.onState('blocked');
        return;
      }
      if (error && error !== 'interrupted' && error !== 'canceled') this.#hooks.onUnspoken(text);
      this.#queue.shift();
      this.resume();
    };
    const match = chooseVoice(speechSynthesis.getVoices(), lang, voice);
    if (match) utterance.voice = match;
    utterance.lang = lang;
    utterance.rate = Math.min(Math.max(Number(rate) || 1, 0.1), 10);
    utterance.onend = (): void => finish();
    utterance.onerror = ({ error }): void => finish(error);
    this.#current = utterance;

    // `end` does not always fire, so watch for an engine that has gone quiet, or has hung.
    const deadline = Date.now() + maxDurationMs(text) / utterance.rate;
    this.#watchdog = setInterval(() => {
      const busy = speechSynthesis.speaking || speechSynthesis.pending;
      if (busy && Date.now() < deadline) return;
      if (busy) speechSynthesis.cancel();
      finish();
    }, WATCHDOG_INTERVAL_MS);
    speechSynthesis.speak(utterance);
  }
}

/** A digit or an ideograph takes about as long to say as a short word. */
function maxDurationMs(text: string): number {
  return 3000 + text.replace(/[\d\u2e80-\ud7ff]/g, 'word').length * 110;
}

import { SharedWatermark } from '../shared-watermark.ts';
import { sleep } from '../sleep.ts';
import { TabLocks } from '../tab-locks.ts';
import type { Tabs, Utterance } from '../tabs.ts';
import type { Narrator } from './narrator.ts';
import type { SpeechState } from './speaker.ts';

/** How long each tab that is ahead has to begin, before the next takes its turn. */
const TURN_MS = 1000;
/** What a page stores as it is left takes a moment to reach the next. */
const STORAGE_LAG_MS = 250;

/** Has each new card spoken once, by the most recently used tab that is alive and may speak. */
export class SpeechElection {
  readonly #narrator: Narrator;
  readonly #tabs: Tabs;
  readonly #locks = new TabLocks();
  #conversation: { epoch: string; heard: SharedWatermark } | undefined;
  /** Cards that another tab may yet speak. `cancel` replaces the array. */
  #waiting: (Utterance & { seq: number; since: number; wasMissed: boolean })[] = [];
  /** What the narrator was given since it was last idle. */
  #given: Utterance[] = [];
  #isBlocked = false;

  constructor(narrator: Narrator, tabs: Tabs) {
    this.#narrator = narrator;
    this.#tabs = tabs;
    narrator.onState = (state): void => this.#onState(state);
  }

  select(epoch: string): void {
    if (epoch !== this.#conversation?.epoch) {
      this.#conversation = { epoch, heard: new SharedWatermark('heard', epoch) };
      this.#tabs.update({ heard: 0 });
    }
    this.advertise();
  }

  /** Tells the other tabs whether this one can speak. Call it when the options change. */
  advertise(): void {
    const conversation = this.#narrator.enabled ? this.#conversation?.epoch : undefined;
    this.#tabs.update({ conversation, isSilent: this.#isBlocked || !window.speechSynthesis });
  }

  /** Another tab has spoken the conversation up to `seq`. */
  onHeard(seq: number): void {
    this.#conversation?.heard.advance(seq);
  }

  onTap(): void {
    this.#isBlocked = false;
    this.advertise();
  }

  /** A card that `wasMissed` came before this page's stream began, so the tab's previous page may have just spoken it. */
  offer({ dataset: { speech, speechLang, seq } }: HTMLElement, wasMissed = false): void {
    // A question that was answered while it waited has lost its text.
    if (!speech || !this.#narrator.enabled) return;
    const card = { text: speech, lang: speechLang, seq: Number(seq), since: Date.now(), wasMissed };
    if (this.#waiting.push(card) === 1) void this.#decide();
  }

  say(utterances: Utterance[]): void {
    for (const utterance of utterances) {
      this.#narrator.say(utterance.text, utterance.lang);
      if (this.#narrator.state !== 'idle') this.#given.push(utterance);
    }
  }

  cancel(): void {
    this.#waiting = [];
    this.#narrator.speaker.stop();
  }

  async #decide(): Promise<void> {
    const waiting = this.#waiting;
    for (let [card] = waiting; card && this.#conversation; waiting.shift(), [card] = waiting) {
      const { epoch, heard } = this.#conversation;
      const delay = card.since + this.#tabs.speakersAhead.length * TURN_MS - Date.now();
      if (delay > 0) await sleep(delay);
      else if (card.wasMissed) await sleep(card.since + STORAGE_LAG_MS - Date.now());
      if (waiting !== this.#waiting) return;
      const isOurs =
        heard.value < card.seq && (this.#tabs.isAlone || (await this.#locks.tryLock(`${epoch} ${card.seq}`)));
      if (waiting !== this.#waiting) return;
      if (!isOurs || !heard.advance(card.seq)) continue;
      this.#tabs.update({ heard: card.seq });
      if (delay > 0) this.#tabs.passOverSpeakersAhead();
      this.say([card]);
    }
  }

  #onState(state: SpeechState): void {
    if (state === 'idle') this.#given = [];
    if (state !== 'blocked') return;
    this.#isBlocked = true;
    this.advertise();
    if (this.#given.length > 0) this.#tabs.handOver(this.#given);
  }
}

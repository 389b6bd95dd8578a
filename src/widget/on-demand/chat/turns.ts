import type { StreamEvent, StreamEvents } from '../../connection.ts';
import type { Requests } from '../../requests.ts';

export type TurnSpeech = StreamEvents['turn']['speech'];

interface TurnHooks {
  onChange(): void;
  /** Once for each turn, however often the stream tells of it. */
  onEnd(speech: TurnSpeech): void;
}

/** Which of the visitor's turns are running. */
export class Turns {
  readonly #requests: Requests;
  readonly #hooks: TurnHooks;
  readonly #running = new Set<string>();
  #epoch = '';
  #lastSeq = 0;
  #catchingUp = false;
  #expected = false;
  #expectTimer = 0;

  constructor(requests: Requests, hooks: TurnHooks) {
    this.#requests = requests;
    this.#hooks = hooks;
  }

  get running(): boolean {
    return this.#running.size > 0;
  }

  /** Whether a turn is running or may be about to, so that the microphone must stay closed. */
  get busy(): boolean {
    return this.running || this.#expected || this.#catchingUp;
  }

  receive({ name, data }: StreamEvent): void {
    if (name === 'hello') {
      if (data.epoch !== this.#epoch) this.#lastSeq = 0;
      if (data.redraw) this.#running.clear();
      this.#epoch = data.epoch;
      this.#catchingUp = true;
    } else if (name === 'ready') {
      // Assigned even if it is lower: a store restored from a backup reuses sequence numbers.
      this.#lastSeq = data.seq;
      this.#catchingUp = false;
    } else if (name === 'turn') {
      this.#onTurnEvent(data);
    } else return;
    if (!this.#catchingUp) this.#hooks.onChange();
  }

  /** Counts as busy from the moment that a message is sent, before its turn has started. */
  expect(): void {
    clearTimeout(this.#expectTimer);
    this.#expected = true;
  }

  /** Stops waiting for a turn if the stream has announced none within `ms`. */
  expectWithin(ms: number): void {
    clearTimeout(this.#expectTimer);
    this.#expectTimer = setTimeout(() => {
      this.#expected = false;
      this.#hooks.onChange();
    }, ms);
  }

  /** Newest first, so that stopping one does not start the next. */
  async stop(): Promise<void> {
    for (const id of [...this.#running].reverse()) await this.#requests.post(`turns/${id}/stop`, {});
  }

  clear(): void {
    this.#running.clear();
    this.#expected = false;
    this.#hooks.onChange();
  }

  #onTurnEvent({ id, at, running, speech }: StreamEvents['turn']): void {
    if (running) this.#running.add(id);
    else this.#running.delete(id);
    if (at <= this.#lastSeq) return;
    this.#lastSeq = at;
    this.#expected = false;
    if (!running) this.#hooks.onEnd(speech);
  }
}

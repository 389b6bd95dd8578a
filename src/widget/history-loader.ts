import { EarlierButton } from './earlier-button.ts';
import type History from './on-demand/history.ts';
import type { HistoryParts } from './on-demand/history.ts';
import { load } from './on-demand.ts';

/** Loads the script that fetches older entries, for the first conversation that has any. */
export class HistoryLoader {
  readonly #parts: HistoryParts;
  readonly #onFailure: (cause: unknown) => void;
  #button: EarlierButton | undefined;
  #history: History | undefined;
  /** Absent while stopped. */
  #readUpTo: number | undefined;

  constructor(parts: HistoryParts, onFailure: (cause: unknown) => void) {
    this.#parts = parts;
    this.#onFailure = onFailure;
  }

  /** Starts over from what the feed lacks. What is newer than `readUpTo` is fetched at once, to be counted as unread. */
  start(readUpTo: number): void {
    const { panel, feed } = this.#parts;
    this.stop();
    if (!feed.older) return;
    this.#readUpTo = readUpTo;
    this.#button ??= new EarlierButton(panel, feed, () => this.#onPress());
    this.#button.show('ready');
    void this.#run(this.#button);
  }

  /** Drops a batch that is on its way. */
  stop(): void {
    this.#readUpTo = undefined;
    this.#history?.stop();
    this.#button?.show('stopped');
  }

  #onPress(): void {
    if (this.#history) void this.#history.load();
    else if (this.#button) {
      this.#button.show('busy');
      void this.#run(this.#button);
    }
  }

  async #run(button: EarlierButton): Promise<void> {
    const Loaded = await load<typeof History>('history').catch(this.#onFailure);
    if (this.#readUpTo === undefined) return;
    if (Loaded) this.#history ??= new Loaded(this.#parts, button);
    button.show(this.#history ? 'ready' : 'failed');
    this.#history?.start(this.#readUpTo);
  }
}

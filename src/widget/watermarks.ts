import { memory } from './page-state.ts';

const TAB_MARKS = ['shown', 'reported', 'told'] as const;

type TabMark = (typeof TAB_MARKS)[number];

/** The last value that a widget on this page gave to each mark. */
const writtenHere: Partial<Record<TabMark, number>> = {};

/**
 * How far this tab has shown and reported a conversation, on this page and on earlier ones. A widget works from a copy,
 * so that two on one page both run their callbacks.
 */
export class Watermarks {
  #conversation = '';
  #marks: Partial<Record<TabMark, number>> = {};
  #answers: string[] = [];
  #isCatchingUp = false;
  /**
   * When the page first caught up, by the server's clock, which sequence numbers follow. In a conversation that is new
   * to the tab, anything earlier is history.
   */
  openedAt = Infinity;

  /** Reads the conversation's marks if it is another than before, or the stream was paused. */
  select(conversation: string): void {
    if (conversation === this.#conversation) return;
    this.#conversation = conversation;
    this.#isCatchingUp = true;
    this.#marks = Object.fromEntries(TAB_MARKS.map((mark) => [mark, memory.mark(mark, conversation)]));
    this.#answers = memory.toldAnswers;
  }

  /** Other pages of the tab may move the marks from now on. */
  release(): void {
    this.#conversation = '';
  }

  /** Makes history of all that the next stream catches up on. */
  skipMissed(): void {
    for (const mark of TAB_MARKS) this.#marks[mark] = Infinity;
  }

  /** A mark as the stream's `since`, `reports` or `news` parameter. */
  since(mark: TabMark): string {
    return this.#get(mark) === Infinity ? 'new' : String(this.#get(mark));
  }

  /** Makes all that follows `seq` count as new. A store restored from a backup may be behind the marks. */
  caughtUp(seq: number, now: number): void {
    for (const mark of TAB_MARKS)
      if ((this.#marks[mark] ?? Infinity) > seq) this.#set(mark, Math.min(this.#get(mark), seq));
    this.#isCatchingUp = false;
    this.openedAt = Math.min(this.openedAt, now);
  }

  /** Raises the mark to `seq`. Returns false if it was already there or higher. */
  advance(mark: TabMark, seq: number): boolean {
    if (this.#isCatchingUp) this.#syncWithPreviousPage(mark);
    if (seq <= this.#get(mark)) return false;
    this.#set(mark, seq);
    return true;
  }

  /** Returns false if the answer was told before. It comes again when its receipt or its button changes. */
  addAnswer(id: string): boolean {
    if (this.#answers.includes(id)) return false;
    memory.toldAnswers = [...this.#answers, id];
    this.#answers = memory.toldAnswers;
    return true;
  }

  /** The page that is being left can still be running, and reporting, when this one starts. */
  #syncWithPreviousPage(mark: TabMark): void {
    const stored = memory.mark(mark, this.#conversation) ?? 0;
    if (stored !== writtenHere[mark] && stored > this.#get(mark)) this.#marks[mark] = stored;
  }

  #get(mark: TabMark): number {
    return this.#marks[mark] ?? this.openedAt;
  }

  #set(mark: TabMark, seq: number): void {
    this.#marks[mark] = seq;
    writtenHere[mark] = seq;
    memory.setMark(mark, this.#conversation, seq);
  }
}

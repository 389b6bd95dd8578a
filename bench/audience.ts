import type { IncomingMessage } from 'node:http';
import { setTimeout } from 'node:timers/promises';
import type { Contender, Conversation } from './contenders.ts';
import { many, openStream, post } from './http.ts';
import { MARKER, productResult } from './work.ts';

const PATIENCE_MS = 20_000;

/** One reader on each of a server's conversations. It throws unless each result reaches its own reader, once. */
export class Audience implements Disposable {
  readonly #conversations: Conversation[] = [];
  readonly #streams: IncomingMessage[] = [];
  readonly #underWay = new Map<number, { conversation: number; postedAt: number }>();
  #latencies: number[] = [];
  #posted = 0;
  #onDrained = (): void => {};

  /** Starts conversations that a later `join` will read. */
  async startAhead(contender: Contender, count: number): Promise<void> {
    const before = this.#conversations.length;
    await many(count, async (offset) => {
      this.#conversations[before + offset] = await contender.conversation(before + offset);
    });
  }

  async join(contender: Contender, count: number): Promise<this> {
    const before = this.#streams.length;
    await many(count, async (offset) => {
      const index = before + offset;
      this.#conversations[index] ??= await contender.conversation(index);
      const stream = await openStream(this.#conversations[index].stream);
      this.#streams.push(stream);
      let rest = '';
      stream.on('data', (chunk: string) => {
        const text = rest + chunk;
        const end = text.lastIndexOf('\n\n') + 1;
        for (const [, number] of text.slice(0, end).matchAll(MARKER)) this.#arrive(Number(number), index);
        rest = text.slice(end);
      });
    });
    return this;
  }

  /** Makes the bodies ahead of time. Each returned function posts one. */
  prepare(count: number): (() => Promise<unknown>)[] {
    return Array.from({ length: count }, () => {
      const number = this.#posted++;
      const conversation = number % this.#conversations.length;
      const body = Buffer.from(JSON.stringify(productResult(number)));
      return () => {
        this.#underWay.set(number, { conversation, postedAt: performance.now() });
        return post(this.#conversations[conversation].results(number), body);
      };
    });
  }

  /** Waits for all that was posted, and returns each one's milliseconds from post to stream. */
  async delivered(): Promise<number[]> {
    const drained = new Promise<void>((resolve) => (this.#onDrained = resolve));
    if (this.#underWay.size > 0) await Promise.race([drained, setTimeout(PATIENCE_MS, undefined, { ref: false })]);
    if (this.#underWay.size > 0) throw new Error(`${this.#underWay.size} results were not delivered.`);
    if (this.#streams.some((stream) => stream.destroyed)) throw new Error('A stream was cut.');
    return this.#latencies.splice(0);
  }

  #arrive(number: number, conversation: number): void {
    const sent = this.#underWay.get(number);
    if (sent?.conversation !== conversation) throw new Error(`Result ${number} came twice, or to the wrong reader.`);
    this.#underWay.delete(number);
    this.#latencies.push(performance.now() - sent.postedAt);
    if (this.#underWay.size === 0) this.#onDrained();
  }

  [Symbol.dispose](): void {
    for (const stream of this.#streams) stream.destroy();
  }
}

import type { ServerResponse } from 'node:http';
import { setTimeout } from 'node:timers/promises';
import { cursorAt, resumeFrom } from '../../conversation/cursor.ts';
import { stateOf } from '../../conversation/records.ts';
import { agentOf } from '../../conversation/settings.ts';
import type { Visit } from '../../conversation/tokens.ts';
import type { Services } from '../../services.ts';
import { type Commit, type Entry, PAGE_BYTES, type Snapshot, StoreUnavailable } from '../../store/store.ts';
import { event, framesAt } from './frame.ts';
import { localeFor, type Wishes } from './preferences.ts';
import { Presenter } from './presenter.ts';
import { Outlet } from './response-writer.ts';

const PING = Buffer.from(event('ping', {}));

/** One reader of one conversation. It pulls from the store as fast as its socket drains, and queues nothing. */
export class Stream {
  readonly conversation: string;
  readonly #services: Services;
  readonly #epoch: string;
  readonly #outlet: Outlet;
  readonly #presenter: Presenter;
  /** All changes up to this sequence number have been handed to the outlet. */
  #sent: number;
  #ready = false;
  #busy = false;
  #behind = false;

  constructor(services: Services, visit: Visit, response: ServerResponse, wishes: Wishes, cursor?: string) {
    const { store, streams, limits, quotas } = services;
    const slot = quotas.streams.take(visit.id);
    const resumed = resumeFrom(cursor, visit);
    this.conversation = visit.id;
    this.#services = services;
    this.#epoch = visit.state.epoch;
    this.#sent = resumed ?? 0;
    this.#outlet = new Outlet(response, limits.streamStallMs);
    this.#presenter = new Presenter(services, visit, wishes);

    // Subscribing comes before the first read, so nothing falls between the two.
    const unsubscribe = store.subscribe(visit.id, (commit) => void this.#catchUp(commit));
    // Streams that opened together, as after a restart, would otherwise hold up results by beating together.
    const heartbeat = setInterval(() => this.#beat(), Math.ceil(limits.heartbeatMs * (1 - Math.random() / 4)));
    streams.add(this);
    response.on('close', () => {
      slot[Symbol.dispose]();
      unsubscribe();
      clearInterval(heartbeat);
      streams.delete(this);
    });

    const locale = localeFor(visit.settings, wishes);
    const hello = {
      id: visit.id,
      epoch: this.#epoch,
      redraw: resumed === undefined,
      heartbeatMs: limits.heartbeatMs,
      locale,
      connected: agentOf(services, visit.state)?.endpoint !== undefined,
    };
    void this.#outlet.send(Buffer.from(event('hello', hello)));
    void this.#catchUp();
  }

  close(): void {
    this.#outlet.close();
  }

  #beat(): void {
    // A ping must not land between the slices of a card.
    if (!this.#outlet.sending) void this.#outlet.send(PING);
    // Notifications are only hints, so look anyway.
    void this.#catchUp();
  }

  async #catchUp(commit?: Commit): Promise<void> {
    if (this.#busy) {
      this.#behind = true;
      return;
    }
    this.#busy = true;
    try {
      if (this.#ready && commit?.expectedSeq === this.#sent) await this.#send(await this.#present(commit, false));
      else this.#behind = true;
      while (this.#behind && !this.#outlet.closed) await this.#send(await this.#nextPage());
    } catch (error) {
      // While the store is away the stream stays open, and the next hint or heartbeat tries again.
      if (error instanceof StoreUnavailable) return;
      this.#services.log.error({ err: error, conversation: this.conversation }, 'A stream failed');
      this.close();
    } finally {
      this.#busy = false;
    }
  }

  async #nextPage(): Promise<Buffer | undefined> {
    this.#behind = false;
    const page = await this.#services.store.read(this.conversation, this.#sent);
    // Erased, or rolled back: reconnecting tells the reader which.
    if (!page || stateOf(page.head).epoch !== this.#epoch || page.head.seq < this.#sent) return void this.close();
    return this.#present(page, page.more);
  }

  /** Bytes, so that a stalled reader holds none of the entries, and nothing on the heap. */
  async #present({ head, entries }: Snapshot, more: boolean): Promise<Buffer> {
    const { text, whole } = await this.#framesOf(entries);
    if (more || !whole) {
      this.#behind = true;
      return Buffer.from(text);
    }
    this.#sent = head.seq;
    if (this.#ready) {
      if (text) this.#services.metrics.delivery.observe(Math.max(Date.now() - stateOf(head).writtenAt, 0) / 1000);
      return Buffer.from(text);
    }
    this.#ready = true;
    this.#presenter.sawProgress = false;
    return Buffer.from(text + event('ready', { seq: head.seq, now: Date.now() }, cursorAt(this.#epoch, head.seq)));
  }

  async #framesOf(entries: Entry[]): Promise<{ text: string; whole: boolean }> {
    let text = '';
    for (const entry of entries) {
      if (entry.seq === 0) continue;
      // A small entry can stand for a large one: a report carries its call's output.
      if (text.length >= PAGE_BYTES) return { text, whole: false };
      try {
        text += framesAt(cursorAt(this.#epoch, entry.seq), await this.#presenter.present(entry, this.#ready));
      } catch (error) {
        // It would fail on every reconnection too, and hide all that follows it.
        if (!(error instanceof StoreUnavailable))
          this.#services.log.error({ err: error, conversation: this.conversation }, 'An entry could not be drawn');
        // What is drawn so far must go out first, since it will not be drawn again.
        else if (text) return { text, whole: false };
        else throw error;
      }
      this.#sent = entry.seq;
    }
    return { text, whole: true };
  }

  async #send(bytes: Buffer | undefined): Promise<void> {
    if (bytes) await this.#outlet.send(bytes);
    if (!this.#ready || !this.#presenter.sawProgress) return;
    this.#presenter.sawProgress = false;
    // Progress that arrives during this pause overwrites itself in the store, and only the latest is read.
    await setTimeout(this.#services.limits.progressMs);
  }
}

import type { ServerResponse } from 'node:http';
import { setTimeout } from 'node:timers/promises';
import type { Limits } from '../../config/limits.ts';
import { cursorAt, resumeFrom } from '../../conversation/cursor.ts';
import { stateOf } from '../../conversation/records.ts';
import type { Visit } from '../../conversation/tokens.ts';
import {
  type Commit,
  type Entry,
  PAGE_BYTES,
  type Snapshot,
  type Store,
  StoreDamaged,
  StoreUnavailable,
} from '../../store/store.ts';
import type { Metrics } from '../../telemetry/metrics.ts';
import type { Audience, Shared } from './audience.ts';
import { brandingOf } from './branding.ts';
import type { DrawingDependencies } from './drawing.ts';
import { type Chunk, encodeFrames, eventFrame, type Packet, pack } from './frame.ts';
import { chooseOpening } from './history.ts';
import { localeFor, type StreamOptions } from './preferences.ts';
import { Presenter } from './presenter.ts';
import { ResponseWriter } from './response-writer.ts';
import type { WaitingReaders } from './waiting-readers.ts';

const PING = pack(encodeFrames([eventFrame('ping', {})]));

export interface StreamDependencies extends DrawingDependencies {
  store: Store;
  limits: Limits;
  metrics: Metrics;
  audienceOf(conversation: string): Audience;
  waitingReaders: WaitingReaders;
}

/** One reader of one conversation. It pulls from the store as fast as its socket drains, and queues nothing. */
export class Stream {
  readonly conversation: string;
  readonly #deps: StreamDependencies;
  readonly #epoch: string;
  readonly #writer: ResponseWriter;
  readonly #presenter: Presenter;
  readonly #unsubscribe: () => void;
  readonly #heartbeat: NodeJS.Timeout;
  /** All changes up to this sequence number have been handed to the writer. */
  #sent: number;
  /** Set until a stream that asked for only the newest entries has chosen them. */
  #choose: (() => Promise<number>) | undefined;
  #ready = false;
  #busy = false;
  #behind = false;
  #toldOfDamage = false;

  constructor(
    deps: StreamDependencies,
    visit: Visit,
    response: ServerResponse,
    options: StreamOptions,
    cursor?: string,
  ) {
    const { store, limits } = deps;
    const resumed = resumeFrom(cursor, visit);
    this.conversation = visit.id;
    this.#deps = deps;
    this.#epoch = visit.state.epoch;
    this.#sent = resumed ?? 0;
    this.#writer = new ResponseWriter(response, limits.streamStallMs, deps.waitingReaders);
    this.#presenter = new Presenter(deps, visit, options);

    if (resumed === undefined && visit.state.entries > (options.newest ?? Infinity))
      this.#choose = chooseOpening.bind(undefined, store, visit, options);

    // Subscribing comes before the first read, so nothing falls between the two.
    this.#unsubscribe = store.subscribe(visit.id, (commit) => void this.#catchUp(commit));
    // Streams that opened together, as after a restart, would otherwise hold up results by beating together.
    this.#heartbeat = setInterval(() => this.#beat(), Math.ceil(limits.heartbeatMs * (1 - Math.random() / 4)));

    const locale = localeFor(visit.settings, options);
    const hello = {
      id: visit.id,
      epoch: this.#epoch,
      redraw: resumed === undefined,
      heartbeatMs: limits.heartbeatMs,
      locale,
      connected: visit.agent?.endpoint !== undefined,
      widget: brandingOf(visit.agent, locale),
    };
    void this.#writer.send(pack(encodeFrames([eventFrame('hello', hello)])));
    void this.#catchUp();
  }

  close(): void {
    this.#writer.close();
  }

  /** Called once the response has closed. */
  [Symbol.dispose](): void {
    this.#unsubscribe();
    clearInterval(this.#heartbeat);
  }

  #beat(): void {
    // A ping must not land between the slices of a card.
    if (!this.#writer.sending) void this.#writer.send(PING);
    // A notification can be lost, so each heartbeat also reads the store.
    void this.#catchUp();
  }

  async #catchUp(commit?: Commit): Promise<void> {
    if (this.#busy) {
      this.#behind = true;
      return;
    }
    this.#busy = true;
    try {
      if (this.#ready && commit?.expectedSeq === this.#sent)
        await this.#step((shared) => this.#present(commit, false, shared));
      else this.#behind = true;
      while (this.#behind && !this.#writer.closed) {
        this.#behind = false;
        await this.#step((shared) => this.#nextPage(shared));
      }
    } catch (error) {
      // While the store is away the stream stays open, and the next hint or heartbeat tries again.
      if (error instanceof StoreUnavailable) return;
      if (error instanceof StoreDamaged) return await this.#tellOfDamage(error);
      this.#deps.log.error({ err: error, conversation: this.conversation }, 'A stream failed');
      this.close();
    } finally {
      this.#busy = false;
    }
  }

  /** The stream stays open: a new one would meet the same damage, and this one still ends on an erasure. */
  async #tellOfDamage(error: StoreDamaged): Promise<void> {
    if (this.#toldOfDamage) return;
    this.#toldOfDamage = true;
    this.#deps.log.error({ err: error, conversation: this.conversation }, 'A stream met damage in the store');
    const ready = this.#ready ? [] : [eventFrame('ready', { seq: this.#sent, now: Date.now() })];
    await this.#writer.send(pack(encodeFrames([this.#presenter.presentDamage(this.#sent), ...ready])));
  }

  async #nextPage(shared: Shared): Promise<Packet | undefined> {
    if (this.#writer.closed) return undefined;
    if (this.#choose) return this.#chooseOpening();
    const page = await shared.read(this.#sent);
    // The conversation was erased, or the store restored from a backup. The reader learns which when it reconnects.
    if (!page || stateOf(page.head).epoch !== this.#epoch || page.head.seq < this.#sent) return void this.close();
    return this.#present(page, page.more, shared);
  }

  async #chooseOpening(): Promise<Packet | undefined> {
    let before: number | undefined;
    try {
      before = await this.#choose?.();
    } catch (error) {
      // A damaged history is sent from its start, so that all that can be read is shown.
      if (error instanceof StoreUnavailable) throw error;
    }
    this.#choose = undefined;
    this.#behind = true;
    if (!before) return undefined;
    this.#sent = before - 1;
    return pack(encodeFrames([eventFrame('older', { before })]));
  }

  async #present({ head, entries }: Snapshot, more: boolean, shared: Shared): Promise<Packet> {
    const { chunks, whole } = await this.#framesOf(entries, shared);
    if (more || !whole) {
      this.#behind = true;
      return pack(chunks);
    }
    this.#sent = head.seq;
    if (this.#ready) {
      if (chunks.length > 0)
        this.#deps.metrics.delivery.observe(Math.max(Date.now() - stateOf(head).writtenAt, 0) / 1000);
      return pack(chunks);
    }
    this.#ready = true;
    this.#presenter.sawProgress = false;
    const ready = eventFrame('ready', { seq: head.seq, now: Date.now() });
    return pack([...chunks, ...encodeFrames([ready], cursorAt(this.#epoch, head.seq))]);
  }

  async #framesOf(entries: Entry[], shared: Shared): Promise<{ chunks: Chunk[]; whole: boolean }> {
    const chunks: Chunk[] = [];
    let bytes = 0;
    for (const entry of entries) {
      if (entry.seq <= this.#sent) continue;
      // A small entry can stand for a large one: a report carries its call's output.
      if (bytes >= PAGE_BYTES) return { chunks, whole: false };
      try {
        const frames = await this.#presenter.present(entry, this.#ready, shared);
        chunks.push(...encodeFrames(frames, cursorAt(this.#epoch, entry.seq)));
        for (const { data } of frames) bytes += data.length;
      } catch (error) {
        // A broken entry is skipped: it would fail on every reconnection too, and hide all that follows it.
        if (!(error instanceof StoreUnavailable || error instanceof StoreDamaged))
          this.#deps.log.error({ err: error, conversation: this.conversation }, 'An entry could not be drawn');
        // What is drawn so far must go out first, since it will not be drawn again.
        else if (bytes > 0) return { chunks, whole: false };
        else throw error;
      }
      this.#sent = entry.seq;
    }
    return { chunks, whole: true };
  }

  /** Sending is outside the audience's queue, so that a slow reader holds up no other. */
  async #step(draw: (shared: Shared) => Promise<Packet | undefined>): Promise<void> {
    const packet = await this.#deps.audienceOf(this.conversation).step(draw);
    if (packet) await this.#writer.send(packet);
    if (!this.#ready || !this.#presenter.sawProgress) return;
    this.#presenter.sawProgress = false;
    // Progress that arrives during this pause overwrites itself in the store, and only the latest is read.
    await setTimeout(this.#deps.limits.progressMs);
  }
}

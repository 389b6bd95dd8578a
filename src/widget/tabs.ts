import { openChannel } from './storage.ts';

export interface Utterance {
  text: string;
  lang: string | undefined;
}

interface Peer {
  id: number;
  /** When the visitor last used this widget, or -1 once it has disconnected. */
  activeAt: number;
  /** The epoch of the conversation that it would speak. */
  conversation?: string | undefined;
  /** It has no speech engine, the browser wants a tap first, or it let its turn pass. */
  isSilent?: boolean;
  /** The last card that it spoke. Storage has this too, but may bring it only after the widget has left. */
  heard?: number;
}

/** Asks one widget to say what the sender may not. Without `utterances`, it is the reply that it will. */
interface Handover {
  to: number;
  utterances?: Utterance[];
}

interface TabsHooks {
  onChange(): void;
  onHeard(seq: number): void;
  onHandedOver(utterances: Utterance[]): void;
  /** Another widget has taken what this one handed over. */
  onTaken(): void;
}

// HTTP/1.1 allows six connections to a host, across all tabs, and requests need one.
const MAX_HTTP1_STREAMS = 5;
const [script] = performance.getEntriesByName(import.meta.url) as PerformanceResourceTiming[];
const isMultiplexed = /^h[23]/.test(script?.nextHopProtocol ?? '');

const byRecency = (a: Peer, b: Peer): number => b.activeAt - a.activeAt || b.id - a.id;
const bySpeakingOrder = (a: Peer, b: Peer): number => Number(!!a.isSilent) - Number(!!b.isSilent) || byRecency(a, b);

/** Agrees with this site's other widgets, in any tab, on who speaks and who streams: the most recently used. */
export class Tabs {
  readonly #self: Peer = { id: Math.random(), activeAt: 0 };
  readonly #peers = new Map<number, Peer>();
  readonly #hooks: TabsHooks;
  #channel: BroadcastChannel | undefined;

  constructor(hooks: TabsHooks) {
    this.#hooks = hooks;
  }

  get mayStream(): boolean {
    const moreRecent = [...this.#peers.values()].filter((peer) => byRecency(peer, this.#self) < 0);
    return isMultiplexed || moreRecent.length < MAX_HTTP1_STREAMS;
  }

  get isAlone(): boolean {
    return this.#peers.size === 0;
  }

  /** The widgets whose turn to speak comes before this one's, in order. */
  get speakersAhead(): Peer[] {
    return [...this.#peers.values()]
      .filter((peer) => peer.conversation === this.#self.conversation && bySpeakingOrder(peer, this.#self) < 0)
      .sort(bySpeakingOrder);
  }

  /**
   * Skips the tabs that let their turn pass, which may have crashed. One that was only slow returns with its next
   * message.
   */
  passOverSpeakersAhead(): void {
    for (const peer of this.speakersAhead) peer.isSilent = true;
  }

  handOver(utterances: Utterance[]): void {
    const [first] = this.speakersAhead;
    if (first) this.#post({ to: first.id, utterances });
  }

  /** Tells the other tabs that this widget is the most recently used. Call it again on each focus or tap. */
  join(): void {
    this.#channel ??= openChannel<[Peer, Handover?]>('tabs', (message) => this.#receive(...message));
    this.#self.activeAt = document.hidden ? Math.max(this.#self.activeAt, 0) : Date.now();
    this.#post();
    this.#hooks.onChange();
  }

  leave(): void {
    this.update({ activeAt: -1 });
    this.#channel?.close();
    this.#channel = undefined;
    this.#peers.clear();
  }

  update(change: Partial<Peer>): void {
    const before = JSON.stringify(this.#self);
    if (JSON.stringify(Object.assign(this.#self, change)) !== before) this.#post();
  }

  #post(handover?: Handover): void {
    this.#channel?.postMessage([this.#self, handover]);
  }

  #receive(peer: Peer, handover?: Handover): void {
    if (peer.heard && peer.conversation && peer.conversation === this.#self.conversation)
      this.#hooks.onHeard(peer.heard);
    if (peer.activeAt < 0) this.#peers.delete(peer.id);
    else {
      if (!this.#peers.has(peer.id)) this.#post();
      this.#peers.set(peer.id, peer);
    }
    if (handover?.to === this.#self.id && peer.conversation === this.#self.conversation) {
      if (handover.utterances) {
        this.#post({ to: peer.id });
        this.#hooks.onHandedOver(handover.utterances);
      } else this.#hooks.onTaken();
    }
    this.#hooks.onChange();
  }
}

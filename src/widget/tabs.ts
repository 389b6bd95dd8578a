import { SERVER_URL } from './server-url.ts';

interface Peer {
  id: number;
  /** When the visitor last used this widget, or -1 once it has disconnected. */
  activeAt: number;
  conversation?: string;
  /** The sequence number of the last entry that it spoke in that conversation. */
  heard: number;
}

// HTTP/1.1 allows six connections to a host, across all tabs, and requests need one.
const MAX_HTTP1_STREAMS = 5;
const [script] = performance.getEntriesByName(import.meta.url) as PerformanceResourceTiming[];
const multiplexed = /^h[23]/.test(script?.nextHopProtocol ?? '');

/** Agrees with this site's other widgets, in any tab, on who speaks and who streams: the most recently used. */
export class Tabs {
  readonly #self: Peer = { id: Math.random(), activeAt: 0, heard: 0 };
  readonly #peers = new Map<number, Peer>();
  readonly #onChange: () => void;
  #channel: BroadcastChannel | undefined;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  get mayStream(): boolean {
    return multiplexed || this.#moreRecentPeers().length < MAX_HTTP1_STREAMS;
  }

  /** Whether this tab is the one to say the entry of this sequence number. */
  maySpeak(seq: number): boolean {
    const same = (peer: Peer): boolean => peer.conversation === this.#self.conversation;
    return (
      !this.#moreRecentPeers().some(same) && ![...this.#peers.values()].some((peer) => same(peer) && peer.heard >= seq)
    );
  }

  /** Tells the other tabs that this widget is the most recently used. Call it again on each focus or tap. */
  join(): void {
    if (!this.#channel) {
      this.#channel = new BroadcastChannel(SERVER_URL);
      this.#channel.onmessage = ({ data }: MessageEvent<Peer>): void => this.#onPeerMessage(data);
    }
    this.update({ activeAt: document.hidden ? Math.max(this.#self.activeAt, 0) : Date.now() });
    this.#onChange();
  }

  leave(): void {
    this.update({ activeAt: -1 });
    this.#channel?.close();
    this.#channel = undefined;
    this.#peers.clear();
  }

  update(change: Partial<Peer>): void {
    this.#channel?.postMessage(Object.assign(this.#self, change));
  }

  #onPeerMessage(peer: Peer): void {
    if (!this.#peers.has(peer.id)) this.update({});
    this.#peers.set(peer.id, peer);
    this.#onChange();
  }

  #moreRecentPeers(): Peer[] {
    const { activeAt, id } = this.#self;
    return [...this.#peers.values()].filter((peer) => (peer.activeAt - activeAt || peer.id - id) > 0);
  }
}

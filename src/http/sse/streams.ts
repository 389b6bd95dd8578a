import type { ServerResponse } from 'node:http';
import type { Visit } from '../../conversation/tokens.ts';
import { ConcurrencyLimit } from '../core/concurrency-limit.ts';
import { Audience } from './audience.ts';
import { drawOlder, type OlderOptions } from './older-entries.ts';
import type { StreamOptions } from './preferences.ts';
import { Stream, type StreamDependencies } from './stream.ts';
import { WaitingReaders } from './waiting-readers.ts';

type Dependencies = Omit<StreamDependencies, 'audienceOf' | 'waitingReaders'>;

/** The streams that are open on this replica. */
export class Streams {
  readonly #deps: StreamDependencies;
  readonly #audiences = new Map<string, Audience>();
  readonly #concurrency: ConcurrencyLimit;
  readonly #open = new Set<Stream>();

  constructor(deps: Dependencies) {
    this.#deps = {
      ...deps,
      waitingReaders: new WaitingReaders(),
      audienceOf: (conversation) => this.#audienceOf(conversation),
    };
    this.#concurrency = new ConcurrencyLimit(deps.limits, 'maxStreams', 'This conversation has too many open streams');
  }

  get size(): number {
    return this.#open.size;
  }

  /** Takes the response over, or throws if its conversation has too many streams. */
  open(visit: Visit, response: ServerResponse, options: StreamOptions, cursor?: string): void {
    const slot = this.#concurrency.acquire(visit.id);
    const stream = new Stream(this.#deps, visit, response, options, cursor);
    this.#open.add(stream);
    response.on('close', () => {
      slot[Symbol.dispose]();
      stream[Symbol.dispose]();
      this.#open.delete(stream);
    });
  }

  /** A batch of the entries that a stream left out. */
  older(visit: Visit, options: OlderOptions): Promise<Buffer<ArrayBuffer>> {
    return drawOlder(this.#deps, visit, options);
  }

  [Symbol.iterator](): Iterator<Stream> {
    return this.#open.values();
  }

  #audienceOf(id: string): Audience {
    const audience = this.#audiences.get(id) ?? new Audience(this.#deps.store, id, () => this.#audiences.delete(id));
    this.#audiences.set(id, audience);
    return audience;
  }
}

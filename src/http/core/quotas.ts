import ipaddr from 'ipaddr.js';
import { RateLimiterMemory, type RateLimiterRes } from 'rate-limiter-flexible';
import { type Limits, tooMany } from '../../config/limits.ts';

export type Quotas = ReturnType<typeof createQuotas>;

/** Each client's share of this replica. */
export function createQuotas(limits: Limits) {
  return {
    conversations: new Allowance(limits, 'conversations', 'maxConversationsPerMinute', 'maxConversationsPerHour'),
    turns: new Allowance(limits, 'turns', 'maxTurnsPerMinute', 'maxTurnsPerHour'),
    streams: new Slots(limits, 'maxStreams', 'This conversation has too many open streams'),
    held: new Slots(limits, 'maxHeldRequests', 'This conversation has too many requests that wait'),
  };
}

/** What browsers may start with one agent: a rate for each address, and a ceiling on them all. */
class Allowance {
  readonly #rate: Spend;
  readonly #ceiling: Spend;

  constructor(limits: Limits, things: string, rate: keyof Limits, ceiling: keyof Limits) {
    this.#rate = spending(limits, rate, 60, `This address has started too many ${things} in a minute`);
    this.#ceiling = spending(limits, ceiling, 3600, `This agent has started too many ${things} in an hour`);
  }

  async spend(agent: string, address = ''): Promise<void> {
    // In this order, an address that is being refused uses none of what the others share.
    await this.#rate(`${agent} ${networkOf(address)}`);
    await this.#ceiling(agent);
  }
}

type Spend = (key: string) => Promise<unknown>;

function spending(limits: Limits, limit: keyof Limits, seconds: number, what: string): Spend {
  const limiter = new RateLimiterMemory({ points: limits[limit], duration: seconds });
  return (key) =>
    limiter.consume(key).catch(({ msBeforeNext }: RateLimiterRes) => {
      throw tooMany(limits, limit, what, Math.ceil(msBeforeNext / 1000));
    });
}

/** One IPv6 subscriber can use any address of a /64. */
function networkOf(address: string): string {
  if (!ipaddr.isValid(address)) return address;
  return ipaddr.process(address).toByteArray().slice(0, 8).join();
}

/** How many of something one conversation has open. */
class Slots {
  readonly #taken = new Map<string, number>();
  readonly #limit: number;
  readonly #refusal: () => Error;

  constructor(limits: Limits, limit: keyof Limits, what: string) {
    this.#limit = limits[limit];
    this.#refusal = (): Error => tooMany(limits, limit, what, 1);
  }

  take(conversation: string): Disposable {
    if (this.#taken.get(conversation) === this.#limit) throw this.#refusal();
    this.#count(conversation, 1);
    return { [Symbol.dispose]: (): void => this.#count(conversation, -1) };
  }

  #count(conversation: string, change: number): void {
    const taken = (this.#taken.get(conversation) ?? 0) + change;
    if (taken > 0) this.#taken.set(conversation, taken);
    else this.#taken.delete(conversation);
  }
}

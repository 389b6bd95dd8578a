import ipaddr from 'ipaddr.js';
import { RateLimiterMemory, type RateLimiterRes } from 'rate-limiter-flexible';
import { type Limits, tooMany } from '../../config/limits.ts';

/** What browsers may start with one agent on this replica: a rate for each address, and a ceiling on them all. */
export class RateLimit {
  readonly #rate: Consume;
  readonly #ceiling: Consume;

  constructor(limits: Limits, things: string, rate: keyof Limits, ceiling: keyof Limits) {
    this.#rate = createLimiter(limits, rate, 60, `This address has started too many ${things} in a minute`);
    this.#ceiling = createLimiter(limits, ceiling, 3600, `This agent has started too many ${things} in an hour`);
  }

  async consume(agent: string, address = ''): Promise<void> {
    // The address's own rate comes first, so that its refused requests do not use up the agent's ceiling.
    await this.#rate(`${agent} ${networkOf(address)}`);
    await this.#ceiling(agent);
  }
}

/** Wrong keys from one address, on this replica. */
export class GuessLimit {
  readonly #limits: Limits;
  readonly #limiter: RateLimiterMemory;

  constructor(limits: Limits) {
    this.#limits = limits;
    this.#limiter = new RateLimiterMemory({ points: limits.maxWrongKeysPerMinute, duration: 60 });
  }

  /** `check` throws on a wrong key. Past the limit it is not called, so a right guess looks like a wrong one. */
  async attempt(address: string | undefined, check: () => void): Promise<void> {
    const network = networkOf(address ?? '');
    await this.#limiter.consume(network).catch(({ msBeforeNext }: RateLimiterRes) => {
      const what = 'This address has sent too many wrong keys in a minute';
      throw tooMany(this.#limits, 'maxWrongKeysPerMinute', what, Math.ceil(msBeforeNext / 1000));
    });
    check();
    await this.#limiter.reward(network);
  }
}

type Consume = (key: string) => Promise<unknown>;

function createLimiter(limits: Limits, limit: keyof Limits, seconds: number, what: string): Consume {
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

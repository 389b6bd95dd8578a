import { createRequire } from 'node:module';
import { setTimeout as sleep } from 'node:timers/promises';
import type { RedisClientType } from '@redis/client';
import type { Logger } from 'pino';
import { withTimeout } from '../lib/timeout.ts';
import { keysOf, PING } from './redis-scripts.ts';
import type { RedisAddress } from './redis-url.ts';
import { StoreFull, StoreUnavailable } from './store.ts';

type Library = typeof import('@redis/client');
type None = Record<never, never>;
type Client = RedisClientType<None, None, None, 2>;

interface LinkOptions {
  address: RedisAddress;
  timeoutMs: number;
  log: Logger;
  channel: string;
  onMessage(message: string): void;
  /** Called on each connection, since messages may have been missed while there was none. */
  onConnected(): void;
}

const RETRY_MS = 250;
/** Hosted services bill by the command, so connections that show no trouble are checked once in this many timeouts. */
const TIMEOUTS_PER_CHECK = 10;
const MAX_WAITING_COMMANDS = 50_000;
const REFUSAL_LOG_MS = 60_000;

/**
 * A replica's two connections, one for scripts and one for messages, replaced together when either fails.
 * The client's own timeout ends once a command is written, so it would wait for ever on a hung server.
 */
export class RedisLink {
  readonly #options: LinkOptions;
  readonly #closing = new AbortController();
  readonly #calls = new Set<Promise<unknown>>();
  /** The latest attempt to connect. Calls wait for one that is under way, and fail at once between attempts. */
  #commands!: Promise<Client>;
  /** While Redis is away: the reasons that have been logged. */
  #outage: Set<string> | undefined;
  #refusalLoggedAt = 0;
  #closed = false;
  #hasFailedCall = false;
  #isKnownWritable = false;

  constructor(options: LinkOptions) {
    this.#options = options;
    void this.#stayConnected();
  }

  /** Sends the script itself, not its hash, so a restarted Redis needs nothing loaded. */
  run<T>(script: string, keys: string[], args: (string | number)[] = []): Promise<T> {
    return this.send(evalCommand(script, keys, args));
  }

  async send<T>(command: string[]): Promise<T> {
    if (this.#closed) throw new StoreUnavailable('it is closed');
    const call = withTimeout(this.#options.timeoutMs, (signal) =>
      this.#commands.then((client) => (signal.aborted ? undefined : client.sendCommand(command))),
    );
    this.#calls.add(call);
    try {
      return (await call) as T;
    } catch (error) {
      this.#hasFailedCall = true;
      this.#logRefusal(error);
      if (reasonOf(error).startsWith('OOM')) throw new StoreFull('Redis has reached its maxmemory');
      throw new StoreUnavailable(reasonOf(error));
    } finally {
      this.#calls.delete(call);
    }
  }

  /** For a caller that has just run a writing script, which proves all that the next health check would. */
  skipNextWriteCheck(): void {
    this.#isKnownWritable = true;
  }

  async close(): Promise<void> {
    this.#closed = true;
    await Promise.allSettled(this.#calls);
    this.#closing.abort();
  }

  async #stayConnected(): Promise<void> {
    const { signal } = this.#closing;
    while (!signal.aborted) {
      const error = await this.#connectAndWatch().catch((cause: unknown) => cause);
      if (signal.aborted) return;
      this.#logOutage(reasonOf(error));
      await sleep(RETRY_MS * (0.5 + Math.random()), undefined, { signal }).catch(() => {});
    }
  }

  /** Rejects when the connections have failed, with the first cause. */
  async #connectAndWatch(): Promise<never> {
    const { address, timeoutMs, onConnected } = this.#options;
    const clients = [createClient(address, timeoutMs), createClient(address, timeoutMs)] as const;
    const [commands, messages] = clients;
    const lost = new AbortController();
    const end = (cause: unknown): void => lost.abort(cause);
    for (const client of clients) {
      client.on('error', end);
      // Destroying a client also rejects all that waits on it.
      lost.signal.addEventListener('abort', () => queueMicrotask(() => client.destroy()));
    }
    this.#closing.signal.addEventListener('abort', end, { signal: lost.signal });
    try {
      this.#commands = withTimeout(timeoutMs, () => this.#connect(commands, messages));
      await this.#commands;
      this.#logConnected();
      onConnected();
      for (let round = 1; ; round++) {
        await sleep(timeoutMs, undefined, { signal: lost.signal });
        const isInDoubt = this.#hasFailedCall || this.#calls.size > 0;
        if (isInDoubt) this.#isKnownWritable = false;
        if (isInDoubt || round % TIMEOUTS_PER_CHECK === 0)
          await withTimeout(timeoutMs, () => this.#check(commands, messages));
      }
    } catch (error) {
      end(error);
      throw lost.signal.reason;
    }
  }

  async #connect(commands: Client, messages: Client): Promise<Client> {
    await Promise.all([commands.connect(), messages.connect()]);
    await Promise.all([commands.sendCommand(evalCommand(PING, keysOf())), setName(commands), setName(messages)]);
    await messages.subscribe(this.#options.channel, this.#options.onMessage);
    return commands;
  }

  async #check(commands: Client, messages: Client): Promise<void> {
    const writeCheck = this.#isKnownWritable ? undefined : commands.sendCommand(evalCommand(PING, keysOf()));
    this.#hasFailedCall = false;
    this.#isKnownWritable = false;
    await Promise.all([writeCheck, messages.ping()]);
  }

  #logConnected(): void {
    this.#options.log.info(this.#logFields(), this.#outage ? 'Redis is back' : 'Connected to Redis');
    this.#outage = undefined;
  }

  /** One line for an outage, and one more for each cause that waiting will not cure. */
  #logOutage(reason: string): void {
    const needsOperator = /^(WRONGPASS|NOAUTH|NOPERM|FORMAT|READONLY|MISCONF|ERR)|certificate/.test(reason);
    if (this.#outage && (!needsOperator || this.#outage.has(reason))) return;
    this.#outage = (this.#outage ?? new Set<string>()).add(reason);
    const advice = /^(WRONGPASS|NOAUTH)/.test(reason) ? ' Check the user and password in CUECARD_STORE.' : '';
    this.#options.log.error(this.#logFields(), `Redis is unavailable: ${reason}${advice}`);
  }

  /** Logs a command that Redis refused over a healthy connection, as it does when it is full. */
  #logRefusal(error: unknown): void {
    if (this.#outage || !(error instanceof library().ErrorReply)) return;
    if (!/^(OOM|NOPERM|ERR|WRONGTYPE)/.test(error.message) || Date.now() - this.#refusalLoggedAt < REFUSAL_LOG_MS)
      return;
    this.#refusalLoggedAt = Date.now();
    this.#options.log.error(this.#logFields(), `Redis refused a command: ${reasonOf(error)}`);
  }

  #logFields(): { redis: string } {
    const { socket, database } = this.#options.address;
    return { redis: `${socket.host}:${socket.port}/${database}` };
  }
}

function createClient(address: RedisAddress, timeoutMs: number): Client {
  return library().createClient({
    ...address,
    socket: { ...address.socket, connectTimeout: timeoutMs, reconnectStrategy: false },
    RESP: 2,
    disableOfflineQueue: true,
    commandsQueueMaxLength: MAX_WAITING_COMMANDS,
  });
}

/** The name only helps an operator, and some hosted services forbid `CLIENT`. */
async function setName(client: Client): Promise<void> {
  await client.clientSetName('cuecard').catch((error: unknown) => {
    if (!(error instanceof library().ErrorReply)) throw error;
  });
}

/** Loaded on demand, so that a process on SQLite does not pay for it. */
function library(): Library {
  return createRequire(import.meta.url)('@redis/client');
}

function evalCommand(script: string, keys: string[], args: (string | number)[] = []): string[] {
  return ['EVAL', script, String(keys.length), ...keys, ...args.map(String)];
}

function reasonOf(error: unknown): string {
  const { message, code } = error as NodeJS.ErrnoException;
  // A server that lacks a command quotes its arguments, which may be the password or a tool's output.
  return (message || code || String(error)).replace(/, with args beginning.*/s, '');
}

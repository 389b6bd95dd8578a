import { join } from 'node:path';
import { cleanEnvironment, Program, temporaryFolder } from './process.ts';

export const API_KEY = 'test-key-0123456789abcdef0123456789';
const ROOT = join(import.meta.dirname, '../..');

/** The real `node src/server.ts`, on a free port and a SQLite file of its own. */
export class ServerProcess {
  url = '';
  program!: Program;
  readonly #folder = temporaryFolder();
  readonly #env: NodeJS.ProcessEnv;
  readonly #args: string[];
  #earlierOutput = '';

  constructor(env: NodeJS.ProcessEnv = {}, args = ['src/server.ts']) {
    this.#args = args;
    const store = join(this.#folder.path, 'cuecard.db');
    this.#env = { ...cleanEnvironment(), PORT: '0', CUECARD_API_KEY: API_KEY, CUECARD_STORE: store, ...env };
  }

  get store(): string {
    return this.#env.CUECARD_STORE as string;
  }

  /** All that it has printed, across restarts. */
  get output(): string {
    return this.#earlierOutput + (this.program?.output ?? '');
  }

  /** After `kill`, starts again on the same port and store. */
  async start(): Promise<this> {
    this.#earlierOutput = this.output;
    this.program = new Program(process.execPath, this.#args, { cwd: ROOT, env: this.#env });
    const [, url, port] = await this.program.printed(/(http:\/\/127\.0\.0\.1:(\d+))\D/);
    this.url = url;
    this.#env.PORT = port;
    return this;
  }

  kill(signal?: NodeJS.Signals): Promise<number | string> {
    return this.program.kill(signal);
  }

  async restart(signal?: NodeJS.Signals): Promise<void> {
    await this.kill(signal);
    await this.start();
  }

  async close(): Promise<void> {
    await this.kill('SIGKILL');
    this.#folder.remove();
  }

  conversation(settings: object = {}): Promise<{ id: string; token: string }> {
    return this.#accepted('/v1/conversations', settings);
  }

  /** Posts a tool's response, and throws unless the server acknowledges it. */
  post(id: string, response: unknown, query: Record<string, string> = {}) {
    return this.#accepted(`/v1/conversations/${id}/results?${new URLSearchParams(query)}`, response);
  }

  /** Any request, with the API key. */
  request(method: string, path: string, body?: unknown): Promise<Response> {
    const headers = { authorization: `Bearer ${this.#env.CUECARD_API_KEY}`, 'content-type': 'application/json' };
    return fetch(this.url + path, { method, headers, body: JSON.stringify(body) });
  }

  async #accepted(path: string, body: unknown) {
    const response = await this.request('POST', path, body);
    if (!response.ok) throw new Error(`POST ${path} answered ${response.status}: ${await response.text()}`);
    return response.json();
  }
}

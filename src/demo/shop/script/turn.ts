import type { Hono } from 'hono';
import { z } from 'zod';
import { CUSTOMER_HEADER } from '../api/api.ts';
import { positionsIn, wordsOf } from './words.ts';

/** What `useChat` posts, as far as the script reads it. */
export const chatRequest = z.object({
  messages: z.array(z.object({ role: z.string(), parts: z.array(z.looseObject({ type: z.string() })) })).min(1),
});

type Messages = z.output<typeof chatRequest>['messages'];

export interface Line {
  text: string;
  call?: { tool: string; input: object; output: unknown };
}

interface EarlierCall {
  tool: string;
  input: Record<string, unknown>;
  output: Record<string, unknown>;
}

/** Ends a turn with words for the visitor, and no card. */
export class Refusal extends Error {}

/** The tools that draw a list, with the key of that list in their output. */
const LISTS = { find_shoes: 'shoes', compare_shoes: 'shoes', find_branches: 'branches', list_orders: 'orders' };
const listed = z.array(z.object({ id: z.string().optional(), number: z.int().optional() }));
const LONGEST_TEXT = 1000;

/** What the script knows in one turn. Like a model, it has only the messages and its tools. */
export class Turn {
  /** The visitor's words or, after a card was answered or pressed, that answer's text. */
  readonly said: string;
  /** Set if a card was answered. `value` is JSON, and is missing if the card was cancelled. */
  readonly answer: { value: string | undefined } | undefined;
  /** The tool that the agent called in its latest reply. */
  readonly justCalled: string | undefined;
  readonly #calls: EarlierCall[];
  readonly #api: Hono;
  readonly #customer: string;

  constructor(messages: Messages, api: Hono, customer: string) {
    const parts = messages.findLast(({ role }) => role === 'user')?.parts ?? [];
    // The last text part is the visitor's words. An earlier one only reports presses.
    const words = parts.findLast(({ type }) => type === 'text')?.text;
    const text = typeof words === 'string' ? words : '';
    const [, kind, label] = text.match(/^(?:Question|Card): .*\n(Answer|Pressed): (.*)/) ?? [];
    this.said = text.length > LONGEST_TEXT ? '' : wordsOf(label ?? text);
    this.answer = kind === 'Answer' ? { value: text.match(/^Value: (.*)/m)?.[1] } : undefined;
    const callsOf = ({ parts }: Messages[number]): EarlierCall[] =>
      parts
        .filter(({ type }) => type.startsWith('tool-'))
        .map(({ type, input, output }) => ({
          tool: type.slice('tool-'.length),
          input: Object(input),
          output: Object(output),
        }));
    this.#calls = messages.flatMap(callsOf);
    const reply = messages.findLast(({ role }) => role === 'assistant');
    this.justCalled = reply && callsOf(reply).at(-1)?.tool;
    this.#api = api;
    this.#customer = customer;
  }

  /** The newest call of any of these tools. */
  latest(...tools: string[]): EarlierCall | undefined {
    return this.#calls.findLast(({ tool }) => tools.includes(tool));
  }

  /** Which kind of list "the second one" would mean. */
  get newestList(): string | undefined {
    return LISTS[this.latest(...Object.keys(LISTS))?.tool as keyof typeof LISTS];
  }

  /** The ids in the newest list of a kind. */
  listed(kind: string): string[] {
    const tools = Object.entries(LISTS).flatMap(([tool, key]) => (key === kind ? tool : []));
    const items = listed.safeParse(this.latest(...tools)?.output[kind]).data ?? [];
    return items.map(({ id, number }) => id ?? String(number));
  }

  /** The items that the visitor named by their places. */
  pointedAt<T>(items: T[]): T[] {
    if (items.length === 0) return [];
    return positionsIn(this.said, items.length).map((position) => {
      const item = items[position - 1];
      if (item === undefined) throw new Refusal(`That list has no number ${position}. It ends at ${items.length}.`);
      return item;
    });
  }

  /** Calls the shop's API as this visitor. `request` is a method and a path. */
  async fetch<T>(request: string, body?: object): Promise<T> {
    const [method, path = ''] = request.split(' ');
    const headers = { [CUSTOMER_HEADER]: this.#customer };
    const response = await this.#api.request(path, { method, headers, body: body && JSON.stringify(body) });
    const json: unknown = await response.json();
    if (!response.ok) throw new Refusal((json as { error: string }).error);
    return json as T;
  }

  /** A line that hands the API's response on as it is. The tool's mapping makes the card. */
  async show(text: string, tool: string, request: string, body?: object): Promise<Line> {
    return { text, call: { tool, input: body ?? {}, output: await this.fetch(request, body) } };
  }
}

import { isDeepStrictEqual } from 'node:util';
import jsonPatch, { type Operation } from 'fast-json-patch';
import { type Limits, pastLimit } from '../../config/limits.ts';
import type { History } from './history.ts';

interface StateItem {
  role: 'state';
  state: unknown;
  /** It is the `state` of the endpoint's `body`, which no run has changed yet. */
  isInitial?: boolean;
}

function find(history: History): [number, StateItem] | [] {
  return history.entries<StateItem>().find(([, { role }]) => role === 'state') ?? [];
}

function keep(history: History, item: StateItem): void {
  const [position, earlier] = find(history);
  if (position === undefined) history.add(item);
  else if (!isDeepStrictEqual(earlier, item)) history.replace(position, item);
}

/** The state that the last run handed back, or else the initial one, which is kept for a delta to apply to. */
export function stateToSend(history: History, initial: unknown): unknown {
  const [, kept] = find(history);
  if (kept && !kept.isInitial) return kept.state;
  if (kept || initial !== undefined) keep(history, { role: 'state', state: initial ?? {}, isInitial: true });
  return initial ?? {};
}

/** The agent's state as one run changes it. Nothing is kept of a run that fails, so a retry starts where it did. */
export class RunState {
  readonly #history: History;
  readonly #limits: Limits;
  #state: unknown;
  /** No less than the state's size, so that it is not measured after each change. */
  #mostBytes = 0;

  constructor(history: History, limits: Limits) {
    this.#history = history;
    this.#limits = limits;
  }

  replace(state: unknown): void {
    this.#state = state ?? {};
    this.#mostBytes = 0;
    this.#grow(this.#state);
  }

  /** Applies a JSON Patch up to the first operation that does not fit. Returns whether all did. */
  patch(operations: unknown): boolean {
    if (!Array.isArray(operations)) return false;
    if (this.#state === undefined) this.replace(structuredClone(find(this.#history)[1]?.state));
    for (const operation of operations as Operation[]) {
      let added: unknown;
      try {
        added = operation.op === 'copy' ? jsonPatch.getValueByPointer(this.#state, operation.from) : undefined;
        this.#state = jsonPatch.applyOperation(this.#state, operation, true).newDocument;
      } catch {
        return false;
      }
      this.#grow([operation, added]);
    }
    return true;
  }

  save(): void {
    if (this.#state !== undefined) keep(this.#history, { role: 'state', state: this.#state });
  }

  #grow(added: unknown): void {
    const { maxConversationBytes } = this.#limits;
    this.#mostBytes += bytesOf(added);
    if (this.#mostBytes > maxConversationBytes) this.#mostBytes = bytesOf(this.#state);
    if (this.#mostBytes > maxConversationBytes)
      throw pastLimit(this.#limits, 'maxConversationBytes', "The agent's state has too many bytes");
  }
}

function bytesOf(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value ?? null));
}

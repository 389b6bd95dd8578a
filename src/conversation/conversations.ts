import { Problem } from '../lib/problem.ts';
import { type Snapshot, type Store, StoreUnavailable } from '../store/store.ts';
import { Draft, type RuleConfig, StaleDraftError } from './draft.ts';
import { type ConversationList, type ListOptions, listConversations } from './list.ts';
import { type Outline, Outlines } from './outline.ts';

type Rule<T> = (draft: Draft) => T | Promise<T>;

/**
 * An id, or an id with the epoch in which some work began. Work that outlasts an erasure then finds nothing, even if
 * the id has since been given to another visitor's conversation.
 */
export type ConversationRef = string | { id: string; epoch: string };

const MAX_ATTEMPTS = 100;

export function unknownConversation(): Problem {
  return new Problem(404, 'No conversation has this id. It may have expired or been erased.');
}

/** For background work, to which a 404 can only mean that its conversation was erased or has expired. */
export function isErased(error: unknown): boolean {
  return error instanceof Problem && error.status === 404;
}

/** Applies rules to stored conversations: read, decide, commit, and decide again if another process came first. */
export class Conversations {
  readonly #store: Store;
  readonly #outlines: Outlines;
  readonly #config: RuleConfig;
  readonly #onJobDue: () => void;
  readonly #lastChange = new Map<string, Promise<unknown>>();

  /** `onJobDue` is called after a commit that schedules a job for now, which need not wait for the next poll. */
  constructor(store: Store, config: RuleConfig, onJobDue: () => void) {
    this.#store = store;
    this.#outlines = new Outlines(store);
    this.#config = config;
    this.#onJobDue = onJobDue;
  }

  /** The entries under `keys`, without queueing behind the conversation's writes. Changes to this draft are not stored. */
  async read(ref: ConversationRef, keys: string[]): Promise<Draft | undefined> {
    const id = idOf(ref);
    const snapshot = await this.#store.get(id, keys);
    const draft = snapshot && this.#draftOf(id, snapshot, keys);
    return draft && isNamedBy(ref, draft) ? draft : undefined;
  }

  /** A page of conversations, newest first. */
  list(options: ListOptions = {}): Promise<ConversationList> {
    return listConversations(this.#store, options);
  }

  /** The order of a conversation's transcript. */
  outline(id: string): Promise<Outline | undefined> {
    return this.#outlines.of(id);
  }

  /** Calls the listener after each change, on any replica, until the returned function is called. A call may be lost. */
  subscribe(id: string, listener: () => void): () => void {
    return this.#store.subscribe(id, listener);
  }

  /** With `expectedSeq`, only if nothing was committed since. Resolves to whether it was erased. */
  erase(id: string, expectedSeq?: number): Promise<boolean> {
    return this.#store.erase(id, expectedSeq);
  }

  /** `rule` sees the entries under `keys`. It may run more than once, so it acts only through its draft. */
  change<T>(ref: ConversationRef, keys: string[], rule: Rule<T>): Promise<T> {
    return this.changeOrCreate(idOf(ref), keys, (draft) => {
      if (!isNamedBy(ref, draft)) throw unknownConversation();
      return rule(draft);
    });
  }

  /** One process's changes to a conversation are queued, to spare them conflicts. Between processes, the store decides. */
  changeOrCreate<T>(id: string, keys: string[], rule: Rule<T>): Promise<T> {
    const apply = (): Promise<T> => this.#apply(id, keys, rule);
    // While the store is away the whole queue fails at once, not one timeout after another.
    const afterFailure = (error: unknown): Promise<T> =>
      error instanceof StoreUnavailable ? Promise.reject(error) : apply();
    const change = this.#lastChange.get(id)?.then(apply, afterFailure) ?? apply();
    const forget = (): void => {
      if (this.#lastChange.get(id) === change) this.#lastChange.delete(id);
    };
    this.#lastChange.set(id, change);
    change.then(forget, forget);
    return change;
  }

  async #apply<T>(id: string, keys: string[], rule: Rule<T>): Promise<T> {
    for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      const draft = this.#draftOf(id, await this.#store.get(id, keys), keys);
      try {
        const result = await rule(draft);
        const commit = draft.toCommit();
        if (commit && !(await this.#store.commit(id, commit))) continue;
        if (commit?.jobs.some(({ dueAt }) => dueAt !== null && dueAt <= draft.now)) this.#onJobDue();
        return result;
      } catch (error) {
        if (!(error instanceof StaleDraftError)) throw error;
      }
    }
    throw new Problem(503, 'Too many writers are changing this conversation at once. Try again.');
  }

  #draftOf(id: string, snapshot: Snapshot | undefined, keys: string[]): Draft {
    return new Draft(snapshot, keys, (more) => this.#store.get(id, more), this.#config);
  }
}

export function idOf(ref: ConversationRef): string {
  return typeof ref === 'string' ? ref : ref.id;
}

function isNamedBy(ref: ConversationRef, { exists, state }: Draft): boolean {
  return exists && (typeof ref === 'string' || ref.epoch === state.epoch);
}

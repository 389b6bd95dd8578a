import { Problem } from '../lib/problem.ts';
import { type Store, StoreUnavailable } from '../store/store.ts';
import { Draft, Stale } from './draft.ts';

type Rule<T> = (draft: Draft) => T | Promise<T>;

const MAX_ATTEMPTS = 100;

export function unknownConversation(): Problem {
  return new Problem(404, 'No conversation has this id. It may have expired or been erased.');
}

/** Applies rules to stored conversations: read, decide, commit, and decide again if another process came first. */
export class Conversations {
  readonly #store: Store;
  readonly #lastChange = new Map<string, Promise<unknown>>();

  constructor(store: Store) {
    this.#store = store;
  }

  /** `rule` sees the entries under `keys`. It may run more than once, so it acts only through its draft. */
  change<T>(id: string, keys: string[], rule: Rule<T>): Promise<T> {
    return this.changeOrCreate(id, keys, (draft) => {
      if (!draft.exists) throw unknownConversation();
      return rule(draft);
    });
  }

  /** Changes wait their turn within this process, which only spares them conflicts; the store decides. */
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
      const draft = new Draft(await this.#store.get(id, keys), keys, (more) => this.#store.get(id, more));
      try {
        const result = await rule(draft);
        const commit = draft.toCommit();
        if (!commit || (await this.#store.commit(id, commit))) return result;
      } catch (error) {
        if (!(error instanceof Stale)) throw error;
      }
    }
    throw new Problem(503, 'Too many writers are changing this conversation at once. Try again.');
  }
}

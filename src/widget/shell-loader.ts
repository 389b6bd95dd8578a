import type { CreateShell, Shell } from './on-demand/shell.ts';
import { load } from './on-demand.ts';

/** Loads the dialog of a bubble or popup. */
export class ShellLoader {
  /** Stays pending through a failure, so that what was asked of the shell meanwhile is done once it has come. */
  readonly loaded: Promise<Shell>;
  readonly #onFailure: (cause: unknown) => void;
  #resume: (() => void) | undefined;

  constructor(parts: Parameters<CreateShell>[0], onFailure: (cause: unknown) => void) {
    this.#onFailure = onFailure;
    this.loaded = this.#load().then((create) => create(parts));
  }

  use(call: (shell: Shell) => void): void {
    void this.loaded.then(call);
  }

  retry(): void {
    this.#resume?.();
  }

  #load(): Promise<CreateShell> {
    return load<CreateShell>('shell').catch(async (cause) => {
      await new Promise<void>((resolve) => {
        this.#resume = resolve;
        this.#onFailure(cause);
      });
      return this.#load();
    });
  }
}

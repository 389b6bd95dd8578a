import { Problem } from '../../lib/problem.ts';
import { SetupError } from '../../lib/setup-error.ts';

/** What a check has found. Each line starts with its place. */
export class Findings {
  readonly errors = new Set<string>();
  readonly warnings = new Set<string>();

  /** Runs one step of the start. If that refuses, its mistakes are noted, each after `prefix`. */
  attempt<T>(step: () => T, prefix = ''): T | undefined {
    try {
      return step();
    } catch (error) {
      if (!(error instanceof SetupError || error instanceof Problem)) throw error;
      for (const mistake of error instanceof SetupError ? error.mistakes : [error.message])
        this.errors.add(prefix + mistake);
      return undefined;
    }
  }
}

import type { AgentEvent, AgentOptions } from './api.ts';

/** Runs a callback of the host page. A throw or a rejection is logged, so that it cannot break the widget. */
export function runCallback<T>(name: string, run: () => T): T | undefined {
  const report = (error: unknown): void => console.error(`Cuecard: ${name} threw.`, error);
  try {
    const result = run();
    if (result instanceof Promise) result.catch(report);
    return result;
  } catch (error) {
    report(error);
    return undefined;
  }
}

export function emitEvent(options: AgentOptions, event: AgentEvent): void {
  runCallback('onEvent', () => options.onEvent?.(event));
}

/** Runs the host page's code, which must not be able to break the widget. */
export function guarded<T>(name: string, run: () => T): T | undefined {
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

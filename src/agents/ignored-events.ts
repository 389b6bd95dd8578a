import type { Logger } from 'pino';

/** An agent chooses its types, so it must not be able to fill the log or the memory with them. */
const MAX_TYPES = 100;
const LONGEST_TYPE = 80;

const logged = new WeakMap<Logger, Set<string>>();

/** Logs the first event of each type that is not drawn. */
export function logIgnored(log: Logger, name: string): void {
  const types = logged.get(log) ?? new Set();
  logged.set(log, types);
  const type = name.slice(0, LONGEST_TYPE);
  if (types.has(type) || types.size >= MAX_TYPES) return;
  types.add(type);
  log.info({ type, isLast: types.size === MAX_TYPES || undefined }, "An agent's events of this type are not drawn");
}

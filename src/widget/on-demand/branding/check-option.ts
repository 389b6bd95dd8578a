import type { AgentOptions } from '../../api.ts';

/** Options are read again at every command, and one line about a mistake is enough. */
const reported = new Set<string>();

/** An option's value if it is valid. A wrong one counts as absent, and the console says what it `mustBe`. */
export function checkOption<Key extends keyof AgentOptions>(
  options: AgentOptions,
  key: Key,
  mustBe: string,
  isValid: (value: unknown) => boolean,
): AgentOptions[Key] | undefined {
  const value = options[key] ?? undefined;
  if (value === undefined || isValid(value)) return value;
  if (!reported.has(key)) console.error(`Cuecard: ${key} must be ${mustBe}, so it is ignored.`);
  reported.add(key);
  return undefined;
}

import type { AgentOptions } from './api.ts';

/** The compiler keeps this list the same as `AgentOptions`. */
const OPTION_NAMES: Record<keyof AgentOptions, true> = {
  id: true,
  token: true,
  agentName: true,
  onConversation: true,
  onToolResult: true,
  uiRenderers: true,
  onAnswer: true,
  onEvent: true,
  onAction: true,
  autoOpen: true,
  position: true,
  launcher: true,
  speech: true,
  voice: true,
  rate: true,
  locale: true,
  theme: true,
  title: true,
  logo: true,
  greeting: true,
  starters: true,
  placeholder: true,
};

/** Options are read again at every command, and one line about a mistake is enough. */
const reported = new Set<string>();

export function warnOfUnknownOptions(options: AgentOptions): void {
  for (const key of Object.keys(options))
    if (!Object.hasOwn(OPTION_NAMES, key)) reportOnce('warn', key, 'is not an option');
}

/** An option's value if it is valid. A wrong one counts as absent, and the console says what it `mustBe`. */
export function checkOption<Key extends keyof AgentOptions>(
  options: AgentOptions,
  key: Key,
  mustBe: string,
  isValid: (value: unknown) => boolean,
): AgentOptions[Key] | undefined {
  const value = options[key] ?? undefined;
  if (value === undefined || isValid(value)) return value;
  reportOnce('error', key, `must be ${mustBe}`);
  return undefined;
}

function reportOnce(level: 'warn' | 'error', key: string, mistake: string): void {
  if (!reported.has(key)) console[level](`Cuecard: ${key} ${mistake}, so it is ignored.`);
  reported.add(key);
}

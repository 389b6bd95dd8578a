import type { Agent } from '../config/agents.ts';
import type { ConversationSettings } from '../config/conversation-settings.ts';
import type { Services } from '../services.ts';
import type { Draft } from './draft.ts';
import { keyOf, type State } from './records.ts';

/** A conversation's own settings over its agent's, which are read afresh so that a change of config takes hold. */
export function settingsOf({ agents }: Pick<Services, 'agents'>, { settings }: State): ConversationSettings {
  if (settings.agent === undefined) return { ...settings };
  const agent = agents.get(settings.agent);
  return {
    agent: settings.agent,
    locale: settings.locale ?? agent?.locale,
    timeZone: settings.timeZone ?? agent?.timeZone,
    currency: settings.currency ?? agent?.currency,
    baseUrl: settings.baseUrl ?? agent?.baseUrl,
    // An agent that is no longer in the config may have withheld its output.
    shareOutput: settings.shareOutput ?? (agent ? agent.shareOutput : false),
  };
}

export function agentOf({ agents }: Services, { settings }: State): Agent | undefined {
  return settings.agent === undefined ? undefined : agents.get(settings.agent);
}

export const HEADERS = keyOf('headers');

/** The visitor's identity. It goes to the agent's endpoint and tools, and nowhere else. */
export function headersOf(draft: Draft): Record<string, string> {
  return draft.get('headers')?.record ?? {};
}

export function sharesOutput({ shareOutput = true }: ConversationSettings, tool: string): boolean {
  return typeof shareOutput === 'boolean' ? shareOutput : shareOutput.includes(tool);
}

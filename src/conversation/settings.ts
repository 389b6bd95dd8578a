import type { Agent } from '../config/agents.ts';
import type { ConversationSettings } from '../config/conversation-settings.ts';

/** A conversation's own settings over its agent's, which are read afresh so that a change of config takes hold. */
export function mergeSettings(own: ConversationSettings, agent: Agent | undefined): ConversationSettings {
  if (own.agent === undefined) return { ...own };
  return {
    agent: own.agent,
    locale: own.locale ?? agent?.locale,
    timeZone: own.timeZone ?? agent?.timeZone,
    currency: own.currency ?? agent?.currency,
    baseUrl: own.baseUrl ?? agent?.baseUrl,
    // An agent that is no longer in the config may have withheld its output.
    shareOutput: own.shareOutput ?? (agent ? agent.shareOutput : false),
  };
}

export function sharesOutput({ shareOutput = true }: ConversationSettings, tool: string): boolean {
  return typeof shareOutput === 'boolean' ? shareOutput : shareOutput.includes(tool);
}

import { type Agent, privateToolsOf } from '../config/agents.ts';
import type { ConversationSettings } from '../config/conversation-settings.ts';
import { type CallRecord, toolOf } from './records.ts';

/** A conversation's settings, with what follows from its agent's tools. */
export interface MergedSettings extends ConversationSettings {
  /** The tools that a button may call. */
  cardTools?: string[];
  /** The tools whose output reaches a browser only where `shareOutput` is set and allows it. */
  privateTools?: string[];
}

/** A conversation's own settings over its agent's, which are read afresh so that a change of config takes hold. */
export function mergeSettings(own: ConversationSettings, agent: Agent | undefined): MergedSettings {
  if (own.agent === undefined) return { ...own, cardTools: [] };
  const cardTools = Object.entries(agent?.tools ?? {}).flatMap(([name, tool]) =>
    !tool.builtin && tool.fromCards ? name : [],
  );
  return {
    agent: own.agent,
    locale: own.locale ?? agent?.locale,
    timeZone: own.timeZone ?? agent?.timeZone,
    currency: own.currency ?? agent?.currency,
    baseUrl: own.baseUrl ?? agent?.baseUrl,
    ttl: own.ttl ?? agent?.ttl,
    // An agent that is no longer in the config may have withheld its output.
    shareOutput: own.shareOutput ?? (agent ? agent.shareOutput : false),
    cardTools,
    privateTools: agent ? privateToolsOf(agent) : [],
  };
}

export function sharesOutput({ shareOutput, privateTools = [] }: MergedSettings, tool: string): boolean {
  if (shareOutput === undefined) return !privateTools.includes(tool);
  return typeof shareOutput === 'boolean' ? shareOutput : shareOutput.includes(tool);
}

export function sharesOutputOf(settings: MergedSettings, call: CallRecord): boolean {
  return call.isPrivate && settings.shareOutput === undefined ? false : sharesOutput(settings, toolOf(call));
}

import type { Agent } from '../../config/agents.ts';
import { memoize } from '../../lib/memoize.ts';
import { translator } from '../../locales/translate.ts';
import { markdownToHtml } from '../../views/markdown.ts';
import { view } from '../../views/templates.ts';
import type { AgentBranding } from './events.ts';

const messageTemplate = view('message');

export function drawGreeting(text: string, locale: string): string {
  return messageTemplate({ role: 'assistant', speaker: translator(locale)('assistant'), html: markdownToHtml(text) });
}

// Every connection is sent its agent's greeting.
const drawAgentGreeting = memoize(drawGreeting, (text, locale) => `${locale} ${text}`);

export function brandingOf(agent: Agent | undefined, locale: string): AgentBranding | undefined {
  if (!agent?.widget) return undefined;
  const { greeting, ...rest } = agent.widget;
  return { ...rest, greetingHtml: greeting ? drawAgentGreeting(greeting, locale) : undefined };
}

import type { ConversationSettings } from '../config/conversation-settings.ts';
import { isRecord } from '../lib/json.ts';
import { translator } from '../locales/translate.ts';
import { sharesOutput } from './settings.ts';

const LONGEST_DETAIL = 300;

/** A call waits for the visitor's yes or no. */
export interface Approval {
  approval: string;
  tool: string;
  title: string | undefined;
  reason: string | undefined;
  input: unknown;
}

/** The yes-or-no card for a call that waits for approval, as a tool's response. */
export function approvalCard({ tool, title, reason, input }: Approval, settings: ConversationSettings): string {
  const prompt = reason || translator(settings.locale ?? 'en')('approve');
  const details = isRecord(input) && sharesOutput(settings, tool) ? Object.entries(input).map(detail).join(' · ') : '';
  const subtitle = details.length > LONGEST_DETAIL ? `${details.slice(0, LONGEST_DETAIL).toWellFormed()}…` : details;
  return JSON.stringify({
    client_side_data: {
      toolType: 'choiceList',
      audioResponse: { text: prompt },
      metadata: { title: title || inWords(tool), subtitle },
      uiData: { prompt },
    },
  });
}

/** Whether a typed or spoken line is just a yes or a no. */
export function decisionIn(text: string, locale = 'en'): boolean | undefined {
  const { compare } = new Intl.Collator(locale, { sensitivity: 'base', ignorePunctuation: true });
  return [true, false].find((approved) => compare(text, translator(locale)(approved ? 'yes' : 'no')) === 0);
}

function detail([name, value]: [string, unknown]): string {
  return `${inWords(name)}: ${typeof value === 'string' ? value : JSON.stringify(value)}`;
}

function inWords(name: string): string {
  const words = name.replace(/(?<=[a-z])(?=[A-Z])|[_-]+/g, ' ').toLowerCase();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

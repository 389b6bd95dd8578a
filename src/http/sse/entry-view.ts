import { drawCard, type Viewer } from '../../cards/draw.ts';
import type { Card } from '../../cards/read.ts';
import type { CallRecord, Stored } from '../../conversation/records.ts';
import type { Phrase } from '../../locales/language.ts';
import { translator } from '../../locales/translate.ts';
import { markdownToHtml, speakable } from '../../views/markdown.ts';
import { view } from '../../views/templates.ts';
import type { StreamEvents } from './events.ts';

/** What one place in the conversation shows. */
export interface EntryView {
  /** Empty for nothing, which clears the place. */
  html: string;
  /** Set once it is final: the widget then counts it as unread, and speaks or announces it. */
  news?: 'card' | 'text' | undefined;
  speech?: { text: string; lang: string | undefined } | undefined;
}

const OUTCOMES = { interrupted: 'interrupted', failed: 'turnFailed', stopped: 'turnStopped' } as const;

const noticeTemplate = view('notice');
const messageTemplate = view('message');

export function callView(record: CallRecord, card: Card | undefined, viewer: Viewer): EntryView {
  const { status, interrupted, refused, withdrawn } = record;
  if (withdrawn) return { html: '' };
  if (status === 'error') return { html: notice('error', 'failed', viewer), news: 'text' };
  if (status === 'success') {
    const said = (card ?? refused)?.speech;
    const speech = said && { text: speakable(said.text), lang: said.lang ?? viewer.locale };
    if (refused) return { html: notice('error', 'failed', viewer, { said: speech?.text }), news: 'text', speech };
    return { html: card ? drawCard(card, viewer) : '', news: 'card', speech };
  }
  const state = interrupted ? 'interrupted' : status;
  return {
    html: card ? drawCard(card, viewer, state) : notice(state, interrupted ? 'interrupted' : 'working', viewer),
  };
}

export function messageView(
  { record: { role, partial }, text }: Stored<'message'>,
  { locale = 'en' }: Viewer,
): EntryView {
  if (!text.trim()) return { html: '' };
  const speaker = translator(locale)(role === 'user' ? 'you' : 'assistant');
  if (role === 'user') return { html: messageTemplate({ role, speaker, text }) };
  return { html: messageTemplate({ role, speaker, html: markdownToHtml(text) }), news: partial ? undefined : 'text' };
}

export function turnNoticeView({ id, record: { outcome, retry } }: Stored<'notice'>, viewer: Viewer): EntryView {
  if (!outcome) return { html: '' };
  const action = retry && { url: `v1/widget/turns/${id}/retry`, label: translator(viewer.locale ?? 'en')('retry') };
  return { html: notice(outcome, OUTCOMES[outcome], viewer, { action }), news: retry && 'text' };
}

export function activityOf(
  { id, entry, record, text }: Stored<'activity'>,
  { locale = 'en' }: Viewer,
): StreamEvents['turn'] {
  const { running, outcome } = record;
  const said = outcome ? outcome !== 'stopped' && translator(locale)(OUTCOMES[outcome]) : speakable(text);
  return { id, at: entry.seq, running, speech: said ? { text: said, lang: locale } : undefined };
}

/** Neutral words of our own: a tool's error text is not for visitors. */
function notice(state: string, phrase: Phrase, { id, locale = 'en' }: Viewer, extras?: object): string {
  return noticeTemplate({ id, state, locale, text: translator(locale)(phrase), ...extras });
}

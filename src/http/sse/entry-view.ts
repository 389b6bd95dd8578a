import type { Card } from '../../cards/card.ts';
import { drawCard, drawNotice, type Viewer } from '../../cards/draw.ts';
import type { CallRecord, Stored } from '../../conversation/records.ts';
import type { Phrase } from '../../locales/language.ts';
import { translator } from '../../locales/translate.ts';
import { markdownToHtml, speakable } from '../../views/markdown.ts';
import { view } from '../../views/templates.ts';
import { drawAttachments } from './attachments-view.ts';
import type { StreamEvents } from './events.ts';

/** What one place in the conversation shows. */
export interface EntryView {
  /** Empty for nothing, which clears the place. */
  html: string;
  /** Set once it is final: the widget then counts it as unread, and speaks or announces it. */
  news?: 'card' | 'text' | undefined;
  speech?: { text: string; lang: string | undefined } | undefined;
  /** The JSON of a `PressState`. */
  press?: string;
  /** Another card stood at this place before. */
  tookPlace?: boolean | undefined;
}

const OUTCOMES = {
  interrupted: 'interrupted',
  failed: 'turnFailed',
  stopped: 'turnStopped',
  empty: 'turnEmpty',
  waiting: 'turnWaiting',
  ambiguous: 'approvalAmbiguous',
} as const;

const messageTemplate = view('message');

export function callView(record: CallRecord, card: Card | undefined, viewer: Viewer): EntryView {
  const { status, interrupted, refused, withdrawn, replaced, pressed, tookPlace, followUpFailed } = record;
  if (withdrawn || replaced || (pressed && status === 'error')) return { html: '' };
  if (status === 'error') return { html: notice('error', 'failed', viewer), news: 'text' };
  if (status === 'success') {
    const said = (card ?? refused)?.speech;
    const speech = said && { text: speakable(said.text), lang: said.lang ?? viewer.locale };
    if (refused) return { html: notice('error', 'failed', viewer, { said: speech?.text }), news: 'text', speech };
    if (followUpFailed && !card) return { html: notice('outdated', 'outdated', viewer), news: 'text' };
    return { html: card ? drawCard(card, viewer) : '', news: 'card', speech, tookPlace };
  }
  const state = interrupted ? 'interrupted' : status;
  return {
    html: card ? drawCard(card, viewer, state) : notice(state, interrupted ? 'interrupted' : 'working', viewer),
  };
}

export function messageView(
  { record: { role, partial, attachments }, text }: Stored<'message'>,
  viewer: Viewer,
): EntryView {
  if (attachments) return { html: drawAttachments(attachments, viewer.locale) };
  if (!text.trim()) return { html: '' };
  if (role === 'user') return userLine(text, viewer, partial);
  const speaker = translator(viewer.locale ?? 'en')('assistant');
  const html = markdownToHtml(text, { baseUrl: viewer.baseUrl, partial });
  return { html: messageTemplate({ role, speaker, html, partial }), news: partial ? undefined : 'text' };
}

export function userLine(text: string, { locale = 'en' }: Viewer, partial = false): EntryView {
  return { html: messageTemplate({ role: 'user', speaker: translator(locale)('you'), text, partial }) };
}

export function damageView(viewer: Viewer): EntryView {
  return { html: notice('error', 'damaged', viewer), news: 'text' };
}

export function turnNoticeView({ id, record }: Stored<'notice'>, viewer: Viewer): EntryView {
  const { outcome, retry, unsent } = record;
  if (!outcome) return { html: '' };
  const t = translator(viewer.locale ?? 'en');
  const text = unsent ? t('turnUnsent', { count: unsent }) : t(OUTCOMES[outcome]);
  const action = retry && { url: `v1/widget/turns/${id}/retry`, label: t('retry') };
  // These ask something of the visitor, or explain a wait, so a screen reader must announce them.
  const isNews = retry || outcome === 'waiting' || outcome === 'ambiguous';
  return { html: drawNotice(outcome, text, viewer, { action }), news: isNews ? 'text' : undefined };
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
function notice(state: string, phrase: Phrase, viewer: Viewer, extras?: object): string {
  return drawNotice(state, translator(viewer.locale ?? 'en')(phrase), viewer, extras);
}

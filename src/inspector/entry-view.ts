import { hash } from 'node:crypto';
import { hasActions } from '../cards/buttons.ts';
import { Controls, type StackView } from '../cards/controls.ts';
import { drawCard, prepareCard } from '../cards/draw.ts';
import { viewFor } from '../cards/parts.ts';
import type { Agent } from '../config/agents.ts';
import type { MergedSettings } from '../conversation/settings.ts';
import type { StoredCards } from '../conversation/stored-cards.ts';
import type { CallEntry, TranscriptEntry } from '../conversation/transcript.ts';
import { paced } from '../lib/paced.ts';
import { type Excerpt, excerptOf, jsonExcerptOf } from './excerpt.ts';
import { whyNoCard } from './no-card.ts';

/** The conversation that entries are shown from. */
export interface EntryContext {
  /** Of its page. */
  url: string;
  settings: MergedSettings;
  agent: Agent | undefined;
  cards: StoredCards;
  /** Set on an entry's own page, which has more room: its card's sort or page. */
  view?: StackView;
}

/** In characters. */
const ROOM_IN_LIST = { text: 3000, card: 60_000 };
const ROOM_ALONE = { text: 4_000_000, card: Infinity };

/** A key is anyone's text, so elements and URLs are named by its digest. */
export function nameOf({ key }: { key: string }): string {
  return `e${hash('sha256', key).slice(0, 12)}`;
}

/** What the template of an entry's type takes. */
export async function viewOf(entry: TranscriptEntry, context: EntryContext): Promise<object> {
  const room = context.view ? ROOM_ALONE : ROOM_IN_LIST;
  const name = nameOf(entry);
  const url = `${context.url}/entries/${name}`;
  const json = (text: string | undefined): Excerpt | undefined => (text ? jsonExcerptOf(text, room.text) : undefined);
  const shared = { entry, name, url, isAlone: context.view !== undefined };
  if (entry.type === 'message') {
    return { ...shared, text: excerptOf(entry.text, room.text), attachments: json(JSON.stringify(entry.attachments)) };
  }
  if (entry.type === 'answer') {
    const { text, value, variant, outcome } = entry.answer;
    const values = Object.entries({ Value: value, Variant: variant, Reply: outcome?.reply });
    return {
      ...shared,
      cardUrl: `${context.url}/entries/${nameOf({ key: `call:${entry.answer.call}` })}`,
      text: excerptOf(text, room.text),
      values: values.flatMap(([label, each]) => (each == null ? [] : { label, ...json(JSON.stringify(each)) })),
    };
  }
  const { html, faults, hasPageButtons } = await drawingOf(entry, context, url);
  return {
    ...shared,
    input: json(entry.inputJson),
    output: await paced(() => json(entry.outputJson)),
    error: entry.error === undefined ? undefined : excerptOf(entry.error, room.text),
    hasPageButtons,
    warnings: [...entry.warnings, ...faults],
    verdict: html === undefined ? whyNoCard(entry, context.agent) : undefined,
    card: html !== undefined && html.length <= room.card ? html : undefined,
  };
}

/** The card's links, such as a table's pages, lead to the call's own page. */
async function drawingOf(
  entry: CallEntry,
  { cards, settings, view = {} }: EntryContext,
  url: string,
): Promise<{ html?: string; hasPageButtons?: boolean; faults: CallEntry['warnings'] }> {
  const faults: CallEntry['warnings'] = [];
  const card = await paced(() => cards.of(entry.stored, settings));
  if (!card) return { faults };
  const viewer = {
    ...settings,
    id: `${nameOf(entry)}-card`,
    view: viewFor(card, view),
    controls: new Controls(url, false),
    onFault: (error: unknown): void => void faults.push({ path: 'toolType', message: `Its layout failed: ${error}` }),
  };
  await prepareCard(card, viewer);
  return { html: await paced(() => drawCard(card, viewer)), hasPageButtons: hasActions(card, 'page'), faults };
}

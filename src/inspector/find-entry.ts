import { type Conversations, unknownConversation } from '../conversation/conversations.ts';
import { cursorAt } from '../conversation/cursor.ts';
import type { Outline } from '../conversation/outline.ts';
import type { MergedSettings } from '../conversation/settings.ts';
import { readTranscript, type TranscriptEntry } from '../conversation/transcript.ts';
import { Problem } from '../lib/problem.ts';
import { nameOf } from './entry-view.ts';

const LATEST_ENTRIES = 20;

interface Found {
  entry: TranscriptEntry;
  settings: MergedSettings;
  /** The cursor of a page that shows it, unless the first page does. */
  after: string | undefined;
}

export async function findEntry(conversations: Conversations, id: string, name: string): Promise<Found> {
  const outline = await outlineOf(conversations, id);
  const index = outline.lines.findIndex((line) => nameOf(line) === name);
  const { entries, settings } = await readTranscript(conversations, id, cursorBefore(outline, index));
  const entry = entries.find((each) => nameOf(each) === name);
  if (!entry) throw new Problem(404, 'This conversation has no such entry.');
  return { entry, settings, after: cursorBefore(outline, index) };
}

/** Where the last few entries begin, which leaves their page room to grow. */
export async function latestCursor(conversations: Conversations, id: string): Promise<string | undefined> {
  const outline = await outlineOf(conversations, id);
  return cursorBefore(outline, outline.lines.length - LATEST_ENTRIES);
}

async function outlineOf(conversations: Conversations, id: string): Promise<Outline> {
  const outline = await conversations.outline(id);
  if (!outline) throw unknownConversation();
  return outline;
}

function cursorBefore({ epoch, lines }: Outline, index: number): string | undefined {
  const line = lines[index - 1];
  return line && cursorAt(epoch, line.position);
}

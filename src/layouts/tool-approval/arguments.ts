import { isRecord } from '../../lib/json.ts';
import { memoize } from '../../lib/memoize.ts';

export interface Argument {
  /** Absent where the tool's input is a single value. */
  name: string | undefined;
  text: string;
  /** JSON, as opposed to a string that is shown bare. */
  isCode: boolean;
  /** The start of a long text, which shows while the whole is folded. */
  preview: string | undefined;
}

const UNFOLDED_LENGTH = 280;
const UNFOLDED_LINES = 8;
const PREVIEW_LENGTH = 160;
const SUMMARY_LINES = 12;
/** A row's markup outweighs a short argument, so more than these are shown as one JSON text. */
const MAX_ROWS = 500;

/** Indentation multiplies the size of deeply nested JSON, so longer values stay on one line. */
const LONGEST_INDENTED = 2000;

/** Characters that draw nothing or reorder their neighbours, and so could disguise what is approved. */
const INVISIBLE = /[\p{Cc}\p{Cf}\p{Cs}\p{Default_Ignorable_Code_Point}\u2800]/u;
/** Of those, the ones that ordinary text needs: line breaks, joiners, and the selector that colours an emoji. */
const ORDINARY = /[\n\t]|\r\n|\u200c|\u200d|(?<=\p{Emoji})\ufe0f/u;
const DISGUISING = new RegExp(`(?!${ORDINARY.source})${INVISIBLE.source}`, 'gu');

/** Every argument of a call, whole and in the order sent. */
export function argumentsOf(input: unknown): Argument[] {
  if (input === undefined) return [];
  const hasRows = isRecord(input) && Object.keys(input).length <= MAX_ROWS;
  const named: [string | undefined, unknown][] = hasRows ? Object.entries(input) : [[undefined, input]];
  return named.map(([name, value]) => {
    const isCode = typeof value !== 'string' || value.trim() === '';
    const text = showInvisible(isCode ? jsonOf(value) : value);
    return { name: name && showInvisible(name), text, isCode, preview: previewOf(text) };
  });
}

/** A line for each of the first arguments, and an ellipsis for whatever is cut. */
export function summaryOf(all: Argument[]): string[] {
  const lines = all.slice(0, SUMMARY_LINES).map(({ name, text, preview }) => {
    const value = preview ?? text.replace(/\s+/g, ' ');
    return name ? `${name}: ${value}` : value;
  });
  return all.length > SUMMARY_LINES ? [...lines, '…'] : lines;
}

function jsonOf(value: unknown): string {
  const compact = JSON.stringify(value);
  return compact.length > LONGEST_INDENTED || compact.length < 40 ? compact : JSON.stringify(value, null, 2);
}

const markOf = memoize(
  (character: string): string => `⟨U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}⟩`,
);

function showInvisible(text: string): string {
  return text.replace(DISGUISING, (character) => markOf(character));
}

function previewOf(text: string): string | undefined {
  if (text.length <= UNFOLDED_LENGTH && text.split('\n').length <= UNFOLDED_LINES) return undefined;
  return `${text.slice(0, PREVIEW_LENGTH).replace(/\s+/g, ' ').toWellFormed()}…`;
}

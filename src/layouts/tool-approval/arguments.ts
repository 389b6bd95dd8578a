import { isRecord } from '../../lib/json.ts';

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

/** Indentation multiplies the size of deeply nested JSON, so longer values stay on one line. */
const LONGEST_INDENTED = 2000;

/** Characters that draw nothing or reorder their neighbours, and so could disguise what is approved. */
const INVISIBLE = /(?![\n\t]|\r\n|[\u200c\u200d])[\p{Cc}\p{Cf}\p{Cs}]/gu;

/** Every argument of a call, whole and in the order sent. */
export function argumentsOf(input: unknown): Argument[] {
  if (input === undefined) return [];
  const named: [string | undefined, unknown][] = isRecord(input) ? Object.entries(input) : [[undefined, input]];
  return named.map(([name, value]) => {
    const isCode = typeof value !== 'string' || value.trim() === '';
    const text = showInvisible(isCode ? jsonOf(value) : value);
    return { name: name && showInvisible(name), text, isCode, preview: previewOf(text) };
  });
}

function jsonOf(value: unknown): string {
  const compact = JSON.stringify(value);
  return compact.length > LONGEST_INDENTED || compact.length < 40 ? compact : JSON.stringify(value, null, 2);
}

function showInvisible(text: string): string {
  const codeOf = (character: string): string => (character.codePointAt(0) ?? 0).toString(16).toUpperCase();
  return text.replace(INVISIBLE, (character) => `⟨U+${codeOf(character).padStart(4, '0')}⟩`);
}

function previewOf(text: string): string | undefined {
  if (text.length <= UNFOLDED_LENGTH && text.split('\n').length <= UNFOLDED_LINES) return undefined;
  return `${text.slice(0, PREVIEW_LENGTH).replace(/\s+/g, ' ').toWellFormed()}…`;
}

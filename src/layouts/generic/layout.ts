import { z } from 'zod';
import { defineLayout } from '../../cards/layout.ts';
import { isRecord } from '../../lib/json.ts';
import { prune } from './prune.ts';

/** Deeper values stay on one line, or indentation would multiply the size of a deeply nested result. */
const INDENTED_LEVELS = 6;
const UNFOLDED_LINES = 60;

export default defineLayout({
  schema: z.unknown(),
  shorten: prune,
  view(data) {
    const lines = isRecord(data) && Object.keys(data).length === 0 ? [] : prettyPrint(data, 0).split('\n');
    const folded = lines.splice(UNFOLDED_LINES);
    return { json: lines.join('\n'), folded: folded.join('\n'), foldedLines: folded.length };
  },
});

function prettyPrint(value: unknown, level: number): string {
  if (typeof value !== 'object' || value === null || level === INDENTED_LEVELS) return JSON.stringify(value);
  const isList = Array.isArray(value);
  const lines = isList
    ? value.map((child) => prettyPrint(child, level + 1))
    : Object.entries(value).map(([key, child]) => `${JSON.stringify(key)}: ${prettyPrint(child, level + 1)}`);
  const [open, close] = isList ? '[]' : '{}';
  if (lines.length === 0) return `${open}${close}`;
  const margin = `\n${'  '.repeat(level)}`;
  return `${open}${margin}  ${lines.join(`,${margin}  `)}${margin}${close}`;
}

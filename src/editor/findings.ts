import { ROOT } from '../cards/card-key.ts';
import type { Issue, Problem } from '../lib/problem.ts';
import { lineOf, type Range } from './ranges.ts';

export type Field = 'response' | 'mapping';

/** One entry of the editor's list. */
export interface Finding {
  message: string;
  /** Where in the card a reader found it first. */
  path?: string | undefined;
  /** Other items of the same `$each` have it too. */
  isRepeated?: boolean;
  place?: (Range & { field: Field; line: number }) | undefined;
}

export function causesOf({ errors, message }: Problem): Issue[] {
  return errors.length > 0 ? errors : [{ path: '', message }];
}

export function placeIn(field: Field, text: string, range: Range | undefined): Finding['place'] {
  return range && { ...range, field, line: lineOf(range, text) };
}

/** Issues in the order of the mapping's text, each once however many items it is about. */
export function findingsOf(issues: Issue[], text: string, locate: (issue: Issue) => Range | undefined): Finding[] {
  const findings = new Map<string, Finding>();
  for (const issue of issues) {
    const { message } = issue;
    const range = locate(issue);
    const path = issue.path.startsWith(`${ROOT}.`) ? issue.path.slice(ROOT.length + 1) : undefined;
    const key = `${range?.start ?? ''} ${path?.replace(/\[\d+\]/g, '[]')} ${message}`;
    const earlier = findings.get(key);
    if (earlier) earlier.isRepeated ||= earlier.path !== path;
    else findings.set(key, { message, path, place: placeIn('mapping', text, range) });
  }
  return [...findings.values()].sort((a, b) => (a.place?.start ?? -1) - (b.place?.start ?? -1));
}

/** The page never reads the server's variables, but the config file will. */
export function variablesIn(text: string): Finding[] {
  const [found] = text.matchAll(/\$\{\w+\}/g);
  if (!found) return [];
  const message = `${found[0]} is plain text here. In a config file, the environment fills it in.`;
  return [{ message, place: placeIn('mapping', text, { start: found.index, end: found.index + found[0].length }) }];
}

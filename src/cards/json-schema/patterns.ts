import { format } from '@cfworker/json-schema';
import { RE2JS } from 're2js';
import { memoize } from '../../lib/memoize.ts';

/**
 * V8 can be stopped while it matches, but not while it compiles, which takes seconds for some long patterns.
 * Longer ones go to RE2, which is plain JavaScript and so can be stopped anywhere.
 */
export const LONGEST_NATIVE = 128;
const LONGEST = 2000;
/** Lookarounds, backreferences and counts over 1000. */
const BEYOND_RE2 = /\(\?<?[=!]|\\[1-9k]|[{,](?!1000\b)\d{4,}[,}]/;
/** The validator has no hook for another engine, so a long pattern is handed to it as a format of this prefix. */
export const PATTERN_FORMAT = 'pattern:';

/** The validator sets the `u` flag, which refuses some spellings that are usual without it, and in Python. */
export function readPattern(sent: unknown): string | undefined {
  if (typeof sent !== 'string' || sent.length > LONGEST) return undefined;
  const pattern = sent.replace(/\\[wds]-|\\.|\(\?P</gis, (token) => {
    if (token === '(?P<') return '(?<';
    if (token.length === 3) return `${token.slice(0, 2)}\\x2d`;
    if (token === '\\A') return '^';
    if (token === '\\Z' || token === '\\z') return '$';
    return /\\[ !"#%&',:-=>@_`~-]/.test(token) ? `\\x${token.charCodeAt(1).toString(16)}` : token;
  });
  if (pattern.length > LONGEST_NATIVE && BEYOND_RE2.test(pattern)) return undefined;
  try {
    new RegExp(pattern, 'u');
    return pattern;
  } catch {
    return undefined;
  }
}

/** Lets the validator use these long patterns during `work`. They are compiled anew, since a stop may damage them. */
export function withLongPatterns<T>(patterns: string[], work: () => T): T {
  for (const pattern of patterns) {
    const compiled = memoize(() => RE2JS.compile(RE2JS.translateRegExp(new RegExp(pattern, 'u'))));
    format[PATTERN_FORMAT + pattern] = (text) => compiled().test(text);
  }
  try {
    return work();
  } finally {
    for (const pattern of patterns) delete format[PATTERN_FORMAT + pattern];
  }
}

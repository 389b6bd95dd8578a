import { z } from 'zod';
import type { Issue } from '../lib/problem.ts';
import type { ViewContext } from './layout.ts';

/** A form has `cc-unsent.NAME=TYPE` for each input that holds what cannot be posted: a file, or half a date. */
export const UNSENT_PREFIX = 'cc-unsent.';

/** Each such input's type, by its name. */
export type UnsentFields = Map<string, string>;

export function separateUnsent(posted: URLSearchParams): { form: URLSearchParams; unsent: UnsentFields } {
  const { notes = [], fields = [] } = Object.groupBy(posted, ([name]) =>
    name.startsWith(UNSENT_PREFIX) ? 'notes' : 'fields',
  );
  return {
    form: new URLSearchParams(fields),
    unsent: new Map(notes.map(([name, type]) => [name.slice(UNSENT_PREFIX.length), type])),
  };
}

export function issuesOfUnsent(unsent: UnsentFields | undefined, { t }: ViewContext): Issue[] {
  return [...(unsent ?? [])].map(([name, type]) => ({
    path: z.core.toDotPath(name === 'value' ? [name] : ['value', name.replace(/^value\./, '')]),
    message: t(type === 'file' ? 'fileNotTaken' : type === 'date' ? 'notDate' : 'entryIncomplete'),
  }));
}

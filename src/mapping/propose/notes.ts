import type { MappingDraft, Proposal } from './draft.ts';
import { lacksZone } from './evidence/times.ts';
import { isAbsoluteLink } from './sample/kinds.ts';
import type { Field } from './sample/profile.ts';
import type { Sample } from './sample/sample.ts';

const MAX_NAMED = 10;

/** What the sample could not settle, and what the draft leaves out. Notes name paths, and never quote a value. */
export function notesOn(sample: Sample, { list }: Proposal, draft: MappingDraft): string[] {
  const used = [...draft.used];
  const { fields, secrets } = list ?? sample.subject ?? sample.whole;
  const usedPaths = used.map(({ path }) => path);
  const isRead = (path: string): boolean => usedPaths.some((each) => each.startsWith(path));
  const otherLists = sample.lists.filter(
    ({ path, each, items, outer }) =>
      each === path && !outer && items.length > 1 && !list?.path.startsWith(path) && !isRead(path),
  );
  const onlyItemOf = list?.path === sample.subject?.onlyItemOf ? undefined : sample.subject?.onlyItemOf;
  const isRelative = ({ kind, values }: Field): boolean => /link|image/.test(kind) && !values.every(isAbsoluteLink);
  return [
    ...draft.notes,
    about(used.filter(lacksZone), "These times name no zone, so they are read in the conversation's"),
    about(used.filter(isRelative), 'These addresses are relative, and need the conversation\'s "baseUrl"'),
    about(
      used.filter(({ isFirstOfMany }) => isFirstOfMany),
      'These take the first of several',
    ),
    onlyItemOf === undefined
      ? ''
      : `Only the first item of ${onlyItemOf || 'the response'} is drawn, as the sample has one.`,
    about(
      sample.lists.filter(({ path, items, holders }) => path && !list && items.length === 0 && holders.length <= 2),
      'These lists are empty, so a sample with items may give a better draft',
    ),
    about(
      used.filter(({ hasSecretQuery }) => hasSecretQuery),
      'These links lose their query, which may hold a secret',
    ),
    about(otherLists, 'Other lists are not drawn'),
    about(
      [...secrets, ...(list ? sample.whole.secrets.filter(({ path }) => !path.includes('[')) : [])],
      'Left out, because they may be secret',
    ),
    about(
      fields.filter(({ path }) => path && !path.startsWith('let ') && !usedPaths.includes(path)),
      'Left out',
    ),
  ].filter(Boolean);
}

function about(things: { path: string }[], sentence: string): string {
  const paths = [...new Set(things.map(({ path }) => path || '@'))];
  const more = paths.length > MAX_NAMED ? ` and ${paths.length - MAX_NAMED} more` : '';
  return paths.length > 0 ? `${sentence}: ${paths.slice(0, MAX_NAMED).join(', ')}${more}.` : '';
}

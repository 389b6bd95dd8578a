import { z } from 'zod';
import { isRecord } from '../lib/json.ts';
import type { Issue } from '../lib/problem.ts';
import { flag } from './flag.ts';
import { declareKeys, keyTreeOf } from './key-tree.ts';
import { matchKeys, originalOf } from './keys.ts';
import { link } from './link.ts';
import { isAbsent, leaveOut, type ReadContext, readContext, reader, readWith, whyLeftOut } from './reading.ts';
import { readText } from './text.ts';

const KINDS = ['url', 'name', 'tool', 'page'] as const;
export const MAX_ACTIONS = 10;
const LONGEST_LABEL = 200;
const LONGEST_SENTENCE = 2000;

/** A button or link that a tool put on a card. */
export class Action {
  /** The item that it is on, once its card has been read. Absent for a card's own. */
  item?: { position: number; name: string | undefined };
  declare readonly kind: (typeof KINDS)[number];
  /** What the key of its kind held: a URL, or the name of an answer, a tool or a page's action. */
  declare readonly target: string;
  /** Its position in the list as that was sent, which stays the same if another action is left out. */
  declare index: number;
  declare readonly label: string;
  declare readonly value: unknown;
  declare readonly text: string | undefined;
  declare readonly style: 'primary' | 'danger' | undefined;
  declare readonly confirm: string | undefined;
  declare readonly once: boolean | undefined;

  constructor(fields: Action) {
    Object.assign(this, fields);
  }
}

const words = (longest: number) =>
  reader((value) => {
    const read = readText(value);
    if (read === undefined) return leaveOut('is not text');
    return read.length > longest ? leaveOut(`is over ${longest} characters`) : read;
  });

const target = reader((value) =>
  typeof value === 'string' && value.length <= LONGEST_LABEL ? value.trim() : leaveOut('is not a name'),
);

const style = reader((value) => {
  const word = typeof value === 'string' ? value.trim().toLowerCase() : '';
  return word === 'primary' || word === 'danger' ? word : leaveOut('is neither "primary" nor "danger"');
});

const sentAction = z.object({
  label: words(LONGEST_LABEL),
  url: link,
  name: target,
  tool: target,
  page: target,
  value: z.unknown().optional(),
  text: words(LONGEST_SENTENCE),
  style,
  confirm: z.preprocess((value) => (value === false ? undefined : value), words(LONGEST_SENTENCE)).optional(),
  once: flag,
});
const compiledAction = z.compile(sentAction);

const actionList = z.unknown().transform((sent): Action[] | undefined => {
  if (isAbsent(sent)) return undefined;
  if (!Array.isArray(sent) && !isRecord(sent)) return leaveOut('is not a list of actions');
  let hasPrimary = false;
  return [sent]
    .flat()
    .slice(0, MAX_ACTIONS + 1)
    .map((each, index) => {
      if (index === MAX_ACTIONS) return leaveOut(`is past ${MAX_ACTIONS} actions, like the rest`);
      const action = isAbsent(each) ? leaveOut() : readAction(each, index);
      if (action?.style !== 'primary') return action;
      if (hasPrimary) return new Action({ ...action, style: leaveOut('is "primary", as an earlier action is') });
      hasPrimary = true;
      return action;
    }) as Action[];
});
// Behind a transform the list is not taken for a card's content.
declareKeys(actionList.out, { object: z.preprocess((sent) => sent, z.array(sentAction)) });

/** A list of actions. One that does not fit is left out, and nothing here refuses a card. */
export const actions = actionList.optional();

const actionKeys = keyTreeOf(actions, true);

/** Reads the actions at `path` of a response, where no schema has a place for them. */
export function readActions(
  sent: unknown,
  path: PropertyKey[],
  context: ReadContext,
): { data: Action[] | undefined; warnings: Issue[] } {
  const matched = matchKeys(actionKeys, sent, path);
  const { data, warnings } = readWith(actions, matched.value, path, context);
  return { data, warnings: [...matched.warnings, ...warnings] };
}

function readAction(sent: unknown, index: number): Action | undefined {
  if (!isRecord(sent)) return leaveOut('is not an object');
  const read = compiledAction.parse(sent);
  const [kind, other] = KINDS.filter((key) => read[key] !== undefined);
  if (!kind) return leaveOut('has none of "url", "name", "tool" and "page"');
  if (other) return leaveOut(`has both "${kind}" and "${other}", and can do only one`);
  // Without the guard that its author meant it to have, a button must not be pressed.
  for (const key of [kind, 'label', 'confirm', 'once'] as const) {
    const cause = whyLeftOut(read[key]);
    if (cause) return leaveOut(`has a "${key}" that ${cause}`);
  }
  const { label, text, style, confirm, once, value = null, [kind]: target = '' } = read;
  if (!label) return leaveOut('has no "label"');
  if ((kind === 'tool' || kind === 'page') && readContext().spelledOut?.has(originalOf(sent)) === false) {
    return leaveOut(`has a "${kind}" that no mapping spells out. Data cannot make such a button`);
  }
  const fault = kind === 'tool' && faultOfToolAction(target, value);
  return fault ? leaveOut(fault) : new Action({ kind, target, index, label, value, text, style, confirm, once });
}

function faultOfToolAction(tool: string, value: unknown): string | undefined {
  if (value !== null && !isRecord(value)) return 'has a "value" that is not an object of the tool\'s arguments';
  if (readContext().cardTools?.includes(tool) !== false) return undefined;
  return 'names a tool that is not among the "tools" of the conversation\'s agent with "fromCards": true';
}

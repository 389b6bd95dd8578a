import { z } from 'zod';
import { toPlainFigures } from '../fields/figures.ts';
import { isAbsent } from '../fields/reading.ts';
import { withoutCaseOrAccents } from '../lib/accents.ts';
import { Problem } from '../lib/problem.ts';

const MAX_LISTED = 20;
const LONGEST_LISTED_LABEL = 100;
const MAX_NAMED = 100;
const LONGEST_LABEL = 10_000;

/** How a caller names an option. Neither is checked here, so that a refusal can list the card's options. */
export const namingSchema = z.object({
  position: z
    .unknown()
    .optional()
    .describe('In place of `value`: from 1, as drawn. A list, where several may be picked.'),
  label: z
    .unknown()
    .optional()
    .describe('In place of `value`. Case, accents and spacing are ignored. It may be a list.'),
});

export type Naming = z.output<typeof namingSchema>;

/** An option, item or variant that can be named. */
export interface Choice {
  /** Absent where the card shows no order that a visitor could count in. */
  position?: number | undefined;
  label: string | undefined;
  /** Other labels that mean it. */
  aliases?: string[] | undefined;
}

/** Its message lists the options too, since that is all that a model is shown. */
export class NoSuchChoice extends Problem {
  readonly options: Choice[];

  constructor(path: string, cause: string, choices: Choice[]) {
    const options = choices.slice(0, MAX_LISTED).map(({ position, label }) => ({ position, label: shorten(label) }));
    const listed = options.map(({ position, label }) => [position && `${position}.`, label].filter(Boolean).join(' '));
    if (choices.length > options.length) listed.push(`and ${choices.length - options.length} more`);
    super(422, `${cause} The options are: ${listed.join('; ')}.`, [{ path, message: cause }]);
    this.options = options;
  }
}

export function namesChoice({ position, label }: Naming): boolean {
  return !isAbsent(position) || !isAbsent(label);
}

/** The choices that were named, which is one unless `several` may be. */
export function findChoices<T extends Choice>(choices: T[], naming: Naming, several = false): [T, ...T[]] {
  const byPosition = fitsOfPositions(choices, naming.position);
  const byLabel = fitsOfLabels(choices, naming.label, several);
  const path = byLabel.length > 0 ? 'label' : 'position';
  const found = new Set<T>();
  for (const fits of byPosition.length > 0 && byLabel.length > 0 ? agree() : [...byPosition, ...byLabel]) {
    if (fits.length > 1) {
      const cause = `Several options fit this ${path}. Ask the visitor which one they mean.`;
      throw new NoSuchChoice(path, cause, choices.length > MAX_LISTED ? fits : choices);
    }
    found.add(fits[0] as T);
  }
  const [first, ...others] = found;
  if (!first) throw new NoSuchChoice(path, 'Name an option by its "position" or its "label".', choices);
  if (others.length > 0 && !several) throw new NoSuchChoice(path, 'This card takes one option at a time.', choices);
  return [first, ...others];

  /** The options that fit both the position and the label. A position can tell apart two options of the same label. */
  function agree(): T[][] {
    const [placed, labelled] = [new Set(byPosition.flat()), new Set(byLabel.flat())];
    const both = byPosition.map((fits) => fits.filter((each) => labelled.has(each)));
    if (both.every((fits) => fits.length > 0) && byLabel.every((fits) => fits.some((each) => placed.has(each))))
      return both;
    throw new NoSuchChoice(path, 'The position and the label name different options. Send only one of them.', choices);
  }
}

/** Speech recognition and models differ in case, accents, spacing and the shape of an apostrophe. */
export function asSpoken(label: string): string {
  return withoutCaseOrAccents(toPlainFigures(label))
    .replace(/[\s\p{Cf}]/gu, '')
    .replace(/[‘’]/g, "'");
}

function fitsOfPositions<T extends Choice>(choices: T[], sent: unknown): T[][] {
  const refuse = (cause: string): Problem => new NoSuchChoice('position', cause, choices);
  const named = listOf(typeof sent === 'string' ? sent.replace(/^\s*\[|\]\s*$/g, '').split(',') : sent);
  if (named.length > MAX_NAMED) throw refuse(`At most ${MAX_NAMED} positions can be named.`);
  if (named.length > 0 && choices.every(({ position }) => position === undefined))
    throw refuse('This card does not show its options in one row. Name one by its "label".');
  return named.map((each) => {
    const digits = toPlainFigures(textOf(each) ?? '').match(/^#?(\d+)(?:\.0?|st|nd|rd|th)?$/i)?.[1];
    if (digits === undefined) throw refuse('The position must be a whole number, from 1.');
    const fits = choices.filter(({ position }) => position === Number(digits));
    if (fits.length === 0) throw refuse(`No option has the position ${Number(digits)}.`);
    return fits;
  });
}

function fitsOfLabels<T extends Choice>(choices: T[], sent: unknown, several: boolean): T[][] {
  if (isAbsent(sent)) return [];
  const refuse = (cause: string): Problem => new NoSuchChoice('label', cause, choices);
  const byLabel = new Map<string, T[]>();
  for (const choice of choices) {
    for (const key of new Set([choice.label ?? '', ...(choice.aliases ?? [])].map(asSpoken))) {
      if (key) byLabel.get(key)?.push(choice) ?? byLabel.set(key, [choice]);
    }
  }
  const isJoined = several && typeof sent === 'string' && !byLabel.has(asSpoken(textOf(sent) ?? ''));
  const named = listOf(isJoined ? sent.split(',') : sent);
  if (named.length > MAX_NAMED) throw refuse(`At most ${MAX_NAMED} labels can be named.`);
  return named.map((each) => {
    const label = textOf(each);
    if (label === undefined) throw refuse(`The label must be text, of at most ${LONGEST_LABEL} characters.`);
    const fits = byLabel.get(asSpoken(label));
    if (!fits) throw refuse(`No option has the label "${shorten(label)}".`);
    return fits;
  });
}

function listOf(sent: unknown): unknown[] {
  return [sent].flat().filter((each) => !isAbsent(each));
}

/** A size of 42 comes as a number, and a yes as `true`. */
export function textOf(sent: unknown): string | undefined {
  const text = typeof sent === 'object' || sent === undefined ? undefined : String(sent).trim();
  return text !== undefined && text.length <= LONGEST_LABEL ? text : undefined;
}

function shorten(label: string | undefined): string | undefined {
  if (label === undefined || label.length <= LONGEST_LISTED_LABEL) return label;
  return `${label.slice(0, LONGEST_LISTED_LABEL).toWellFormed()}…`;
}

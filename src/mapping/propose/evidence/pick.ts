import type { Kind } from '../sample/kinds.ts';
import type { Field } from '../sample/profile.ts';

const MAX_FALLBACKS = 5;

/** What a field must be like to play a part on a card. */
export interface Role {
  /** Patterns for the field's name, the most telling first. */
  names: RegExp[];
  kinds?: Kind[];
  /** Names that rule a field out. */
  not?: RegExp;
  fits?: (field: Field) => boolean;
}

/** The fields that could play a role, the likeliest first: well named, near the top, and seldom empty. */
export function ranked(fields: Field[], { names, kinds, not, fits }: Role): Field[] {
  return fields
    .flatMap((field) => {
      if ((kinds && !kinds.includes(field.kind)) || not?.test(field.name)) return [];
      const rank = names.findIndex((pattern) => pattern.test(field.name));
      if (rank < 0 || (fits && !fits(field))) return [];
      return [
        {
          field,
          cost:
            rank +
            (field.depth + (field.distance ?? 0)) * 0.6 +
            (1 - field.fill) * 2.5 +
            (field.isFirstOfMany ? 0.5 : 0),
        },
      ];
    })
    .sort((a, b) => a.cost - b.cost)
    .map(({ field }) => field);
}

export function pick(fields: Field[], role: Role): Field | undefined {
  return ranked(fields, role)[0];
}

/** Whether a field near the top has such a name. */
export function has(fields: Field[], name: RegExp, deepest = 0): boolean {
  return fields.some((field) => field.depth <= deepest && name.test(field.name));
}

export function without(fields: Field[], ...taken: (Field | undefined)[]): Field[] {
  return fields.filter((field) => !taken.includes(field));
}

export function siblingsOf(field: Field, fields: Field[]): Field[] {
  return fields.filter((other) => other !== field && other.parent === field.parent);
}

export function varies({ values }: Field): boolean {
  return new Set(values).size > 1;
}

export function isDistinct({ values }: Field): boolean {
  return new Set(values).size === values.length;
}

export function averageLength({ values }: Field): number {
  return values.reduce<number>((sum, value) => sum + String(value).length, 0) / values.length;
}

/** How many of the arguments are truthy. */
export function count(...signs: unknown[]): number {
  return signs.filter(Boolean).length;
}

/** The likeliest field and, where some records lack it, others that may stand in for it. */
export function pickWithFallbacks(fields: Field[], role: Role): Field[] {
  const chosen: Field[] = [];
  for (const field of ranked(fields, role).slice(0, MAX_FALLBACKS)) {
    if (chosen.reduce((sum, { fill }) => sum + fill, 0) < 1) chosen.push(field);
  }
  return chosen;
}

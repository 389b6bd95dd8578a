import { expression, under } from './sample/paths.ts';
import type { Field } from './sample/profile.ts';
import type { List, Sample } from './sample/sample.ts';

/** A part of a mapping. A key whose value is `undefined` is left out. */
export type TemplateJson = string | number | boolean | undefined | TemplateJson[] | { [key: string]: TemplateJson };

export interface CardTemplate {
  metadata?: { title?: TemplateJson; subtitle?: TemplateJson };
  uiData: Record<string, TemplateJson>;
}

/** A layout that could draw the sample. Only the best is written. */
export interface Proposal {
  toolType: string;
  /** About 0.3 for what fits any record, 0.5 for what fits any list, and up to 1 for strong evidence. */
  score: number;
  /** The list that it draws. Without one, it draws the subject. */
  list?: List;
  write(draft: MappingDraft): CardTemplate;
}

export type Proposer = (sample: Sample) => Proposal[];

/** Writes a draft's expressions, and remembers which fields they read and what had to be guessed. */
export class MappingDraft {
  readonly used = new Set<Field>();
  readonly notes = new Set<string>();

  /** The path of a field, for use in a longer expression. */
  path(field: Field): string {
    this.used.add(field);
    const path = field.path || '@';
    if (field.hasSecretQuery) return `split(${path} || '', '?')[0]`;
    return field.hasGaps ? `to_number(${path})` : path;
  }

  /** The first of these fields that has a value. */
  value(...fields: (Field | undefined)[]): string | undefined {
    const paths = [...new Set(fields)].flatMap((field) => (field ? this.path(field) : []));
    return paths.length > 0 ? expression(paths.join(' || ')) : undefined;
  }

  /** As `value`, but all of a list of plain values. */
  whole(field: Field | undefined): string | undefined {
    if (!field?.list) return this.value(field);
    this.used.add(field);
    return expression(field.list.path);
  }

  /** A field outside the list, read from inside `$each`. */
  outside(field: Field): string {
    this.used.add(field);
    return expression(under('$', field.path));
  }

  /** For `$if`: leaves out the items that lack this field, where the sample has such items. */
  wherePresent({ fill, path }: Field): string | undefined {
    return fill < 1 ? path || '@' : undefined;
  }

  note(text: string): void {
    this.notes.add(text);
  }
}

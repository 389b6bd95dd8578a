import type * as en from './en.ts';

export type PluralForms = Partial<Record<Intl.LDMLPluralRule, string>> & { other: string };

/** The key of a shared phrase. Each layout has more in its `phrases.json`. */
export type Phrase = keyof typeof en.cards;

export interface Language {
  cards: Record<Phrase, string | PluralForms>;
  widget: typeof en.widget;
  decisions: typeof en.decisions;
}

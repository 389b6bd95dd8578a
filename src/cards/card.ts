import type { Action } from '../fields/actions.ts';
import type { Issue } from '../lib/problem.ts';
import type { Layout } from './layout.ts';

/** A tool response that has been read and can be drawn for any viewer. */
export interface Card {
  toolType: string;
  layout: Layout;
  data: unknown;
  title: string | undefined;
  subtitle: string | undefined;
  locale: string | undefined;
  speech: { text: string; lang: string | undefined } | undefined;
  /** The card's own, which stand beside `uiData`. */
  actions: Action[];
  /** The kinds of action that it has, its items' included. */
  actionKinds: ReadonlySet<Action['kind']>;
  /** Names a thing that has one current state. A later card of the same key replaces this one. */
  key: string | undefined;
  numbered: boolean;
  /** What a custom schema threw. */
  fault?: unknown;
  /** The generic view stands in for the layout that was meant, and so shows keys that the tool never meant to show. */
  isFallback: boolean;
  /** Its layout has cut `data`. */
  isShortened: boolean;
  /** The limit `maxCardBytes` of the app that read it. */
  maxBytes: number;
  /** The cards of a stack, at the positions at which they were sent. One that was left out leaves a gap. */
  parts?: (Card | undefined)[];
  asGeneric(): Card;
}

export interface Reading {
  /** Absent where the response has no `client_side_data`. */
  card?: Card;
  warnings: Issue[];
}

export interface Answer {
  id: string;
  call: string;
  tool: string;
  /** Only a card with `actions` gives a `press`. Check `handled` before you act on one. */
  action: 'submit' | 'cancel' | 'press';
  value: unknown;
  /** The answer in the visitor's language, ready to hand to an agent. For a handled press it says how that ended. */
  text: string;
  /** What the card asked, if it said. */
  question?: string;
  source: 'widget' | 'api';
  /** For a press: its action's `name`, `tool` or `page`. */
  name?: string;
  /** For a press: the `value` of the variant that was picked. */
  variant?: unknown;
  /** The press has called its tool or its page. Do not do its work again. */
  handled?: true;
  /** How a handled press ended. */
  outcome?: PressOutcome;
}

export interface PressOutcome {
  status: 'done' | 'failed';
  /** No reply came, so it may have taken effect. */
  unknown?: true;
  /** What the agent would have got from the tool, or what the page's `onAction` gave. */
  reply?: unknown;
}

/** An option or item as the visitor would name it: by its position from 1, as drawn, or by its label. */
export type Choice = ({ position: number; label?: never } | { label: string; position?: never }) & {
  /** The label of that item's button, to press it too. */
  press?: string;
};

export interface Picked {
  /** `null` where an item was only marked. */
  answer: Answer | null;
  /** On a card of items or variants: the one that was picked. */
  item?: PickedItem;
  /** Why a `press` gave no answer, in words for a model. */
  reason?: string;
}

export interface PickedItem {
  call: string;
  position?: number;
  /** The item's name, or the variant's label. */
  label?: string;
  /** The item's name. For a variant, its product's. */
  name?: string;
  /** The variant's `value`. */
  variant?: unknown;
  /** The labels that `press` takes. */
  buttons: string[];
  /** The buttons that only the visitor can press. */
  visitorButtons?: string[];
}

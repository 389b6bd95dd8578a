import { type PageState, setPageState } from '../page-state.ts';
import type { WidgetParts } from '../view.ts';
import { Widget } from '../widget.ts';

export type CreateWidget = typeof createWidget;

/** All of a widget that a closed bubble can do without. */
export default function createWidget(state: PageState, parts: WidgetParts): Widget {
  setPageState(state);
  return new Widget(parts);
}

import type { AgentOptions } from './api.ts';
import type { Labels } from './labels.ts';
import type { Requests } from './requests.ts';
import { SERVER_URL } from './server-url.ts';

/** The default export of a layout's `NAME.browser.ts`. It listens on the root, so that swapping a card does not undo it. */
type LayoutScript = (root: ShadowRoot, widget: ScriptContext) => void;

export interface ScriptContext {
  requests: Requests;
  labels: Labels;
  options(): AgentOptions;
  /** Tells a screen reader. */
  announce(text: string): void;
}

/** Loads a script that most pages never need: a file of on-demand/, or a layout's. */
export async function load<Export>(name: string): Promise<Export> {
  return (await import(`${SERVER_URL}static/widget-${name}.js`)).default;
}

export function runLayoutScript(root: ShadowRoot, name: string, widget: ScriptContext): void {
  load<LayoutScript>(name).then((script) => script(root, widget), console.warn);
}

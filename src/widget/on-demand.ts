import type { AgentOptions } from './api.ts';
import { emitEvent } from './callbacks.ts';
import type { Labels } from './labels.ts';
import type { Requests } from './requests.ts';
import { SERVER_URL } from './server-url.ts';
import { sleep } from './sleep.ts';

/**
 * The default export of a layout's `NAME.browser.ts`. It listens on the root, so that swapping a card does not undo it.
 */
type LayoutScript = (root: ShadowRoot, widget: ScriptContext) => void;

export interface ScriptContext {
  requests: Requests;
  labels: Labels;
  options(): AgentOptions;
  /** Tells a screen reader. */
  announce(text: string): void;
}

const RETRY_DELAYS_MS = [250, 1000, 4000];
/** How often each script has failed. A browser remembers a failed import, so each try needs its own URL. */
const failures = new Map<string, number>();

/** Loads a script that most pages never need: a file of on-demand/, or a layout's. */
export async function load<Export>(name: string, [delay, ...later] = RETRY_DELAYS_MS): Promise<Export> {
  const failed = failures.get(name) ?? 0;
  try {
    const script = await import(`${SERVER_URL}static/widget-${name}.js${failed ? `?retry=${failed}` : ''}`);
    if (script.revision !== SCRIPT_REVISION) throw new Error('It is from another version of Cuecard.');
    return script.default;
  } catch (error) {
    failures.set(name, failed + 1);
    if (delay === undefined) throw error;
    await sleep(delay);
    return load(name, later);
  }
}

export function reportMissing(options: AgentOptions, script: string, retriedBy: string, cause: unknown): void {
  const message = `${script} could not be loaded. ${retriedBy} tries again.`;
  console.error(`Cuecard: ${message}`, cause);
  emitEvent(options, { type: 'error', message });
}

export function runLayoutScript(root: ShadowRoot, name: string, widget: ScriptContext): void {
  load<LayoutScript>(name).then((script) => script(root, widget), console.warn);
}

import type { AgentOptions } from '../api.ts';
import { checkOption } from '../check-option.ts';

// As a registered length, an offset of a bare `0` becomes `0px`, which `calc` can add to. A shadow root's own
// `@property` rules are ignored.
for (const name of ['--cc-offset-x', '--cc-offset-y']) {
  try {
    CSS.registerProperty({ name, syntax: '<length-percentage>', inherits: true, initialValue: '20px' });
  } catch {
    // A widget from another server has registered it.
  }
}

/** Applies `position` and `launcher` to a bubble. */
export function placeBubble(options: AgentOptions, box: HTMLElement, launcher: HTMLElement): void {
  const isSide = (value: unknown): boolean => value === 'left' || value === 'right';
  box.dataset.position = checkOption(options, 'position', '"left" or "right"', isSide) ?? '';
  launcher.hidden = checkOption(options, 'launcher', 'true or false', (value) => typeof value === 'boolean') === false;
}

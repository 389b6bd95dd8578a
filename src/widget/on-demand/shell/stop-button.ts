import { element, icon, STOP_ICON } from '../../dom.ts';
import type { Labels } from '../../labels.ts';
import type { Narrator } from '../../speech/narrator.ts';

/** Stop, for a widget that speaks while it is closed. The style sheet hides it while the dialog is open. */
export function createStopButton(labels: Labels, narrator: Narrator, launcher: HTMLElement): HTMLElement {
  const label = labels.bind(element('span', {}), { text: 'stop' });
  const button = element('button', { class: 'cc-pill cc-stop-closed', part: 'stop-closed' }, icon(STOP_ICON), label);
  let cameFrom: HTMLElement | null = null;

  function update(): void {
    const isSilent = narrator.state !== 'speaking';
    // Hiding the focused button would send the keyboard focus to the top of the page.
    if (isSilent && button.matches(':focus')) (cameFrom ?? launcher).focus({ preventScroll: true });
    button.hidden = isSilent;
  }

  button.onclick = (): void => narrator.speaker.stop();
  button.onfocus = ({ relatedTarget }): void => {
    cameFrom = relatedTarget as HTMLElement | null;
  };
  for (const type of ['agent:speechstart', 'agent:speechend']) addEventListener(type, update, true);
  update();
  return button;
}

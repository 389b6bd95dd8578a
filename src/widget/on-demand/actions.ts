import type { ScriptContext } from '../on-demand.ts';
import { ButtonStates, callOf } from './actions/button-states.ts';
import { enhanceConfirmations } from './actions/confirmations.ts';
import { keepFocus } from './actions/keep-focus.ts';
import { sendPress } from './actions/send-press.ts';
import { checkedVariant, variantsOf } from './actions/variants.ts';

/** Comes with the first card that has a button or a key. */
export default function enhanceActions(root: ShadowRoot, widget: ScriptContext): void {
  const states = new ButtonStates(root, widget);
  keepFocus(root);
  enhanceConfirmations(root);

  function onClick(event: MouseEvent): void {
    const clicked = (event.target as Element).closest<HTMLElement>('[data-button], [data-confirms]');
    if (!clicked) return;
    const { confirms } = clicked.dataset;
    const button = confirms ? root.getElementById(confirms) : clicked;
    // The second half of a double click may land on the card that replaced the first, or on a confirmation.
    if (!button || event.detail > 1 || button.ariaDisabled === 'true') return void event.preventDefault();

    const variant = pickedVariant(button);
    if (variant === null) {
      states.setLocal(button, { note: button.parentElement?.dataset.pickVariant });
      variantsOf(button)
        .find(({ disabled }) => !disabled)
        ?.focus();
      return void event.preventDefault();
    }
    if (confirms) clicked.closest<HTMLElement>('[popover]')?.hidePopover();
    else if (button.hasAttribute('popovertarget')) return;
    void sendPress(widget, states, button, { call: callOf(button), button: button.dataset.button ?? '', variant });
  }

  root.addEventListener('click', (event) => onClick(event as MouseEvent));
  root.addEventListener('change', ({ target }) => states.clearNotes((target as Element).closest('article')));
  // A key that is held down is one press.
  root.addEventListener('keydown', (event) => {
    if ((event as KeyboardEvent).repeat && (event as KeyboardEvent).key === 'Enter') {
      if ((event.target as Element).closest('.cc-buttons')) event.preventDefault();
    }
  });
}

/** `null` where one must be picked, and none is. */
function pickedVariant(button: HTMLElement): number | undefined | null {
  if (button.parentElement?.dataset.pickVariant === undefined) return undefined;
  const picked = checkedVariant(button);
  return picked ? Number(picked.value) : null;
}

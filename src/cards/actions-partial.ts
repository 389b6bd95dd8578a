import { Action } from '../fields/actions.ts';
import { view } from '../views/templates.ts';
import { addressOf } from './buttons.ts';
import type { Card } from './card.ts';
import { variantsOf } from './items.ts';
import type { ViewContext } from './layout.ts';

const template = view('actions');
const pieces = { button: view('actions/button'), confirm: view('actions/confirm'), form: view('actions/form') };
const MINUS = /^[-−–－]$/;
const PLUS = /^[+＋]$/;

interface Row {
  actions?: Action[] | undefined;
  /** Shown between a "−" button and a "+" button that follows it. */
  count?: string | undefined;
  /** Asks for the row that posts this variant, by its index. Only a site's own page has such rows. */
  variant?: number | undefined;
}

interface Submission {
  form: string;
  /** The JSON of a variant's value. */
  variant?: string;
}

/** `it.partials.actions({ actions })` for one drawing of a card. It draws no action twice. */
export function actionsPartial(
  card: Card,
  context: ViewContext,
  { part, isFinal }: { part: number | undefined; isFinal: boolean },
): { draw(row: Row): string } {
  const { controls, t } = context;
  const drawn = new Set<Action>();
  const variants = variantsOf(card);
  const isSoldOut = variants.length > 0 && variants.every((each) => each.isSoldOut);
  const site = controls?.htmx ? undefined : controls;
  const url = site?.answerUrl(context.view);
  const widget = controls?.htmx && { card: controls.action, pickVariant: variants.length > 0 && t('pickVariant') };
  // Only the widget can call the page, and without controls only a link leads anywhere.
  const canWork = ({ kind }: Action): boolean => kind === 'url' || (kind === 'page' ? !!widget : !!controls);

  /**
   * A radio belongs to one form, and each action needs a form of its own. So without scripts each variant has a row
   * whose buttons carry it, and the plain row submits the radios' form, for which the browser asks for a pick.
   */
  function submissionOf(form: string, variant: number | undefined): Submission {
    if (variant !== undefined) return { form, variant: JSON.stringify(variants[variant]?.value ?? null) };
    return { form: variants.length > 0 ? `${context.id}-pick` : form };
  }

  function buttonOf(action: Action, variant: number | undefined): object {
    const address = addressOf(action, part);
    const id = `${context.id}-b${address.replaceAll('.', '-')}`;
    const isPress = action.kind !== 'url';
    const isPosted = isPress && site !== undefined;
    const isPlainRow = variant === undefined;
    const form = `${id}-form`;
    return {
      t,
      action,
      id: isPlainRow ? id : `${id}-v${variant}`,
      address: isPress && !site && address,
      question: !(isPosted && isPlainRow && variants.length > 0) && action.confirm,
      submits: isPosted && submissionOf(form, variant),
      form: isPosted &&
        isPlainRow && {
          id: form,
          url,
          hiddenFields: site.hiddenFields,
          name: action.target,
          value: JSON.stringify(action.value),
        },
      isDisabled: isPress && (!isFinal || isSoldOut),
    };
  }

  return {
    draw({ actions, count, variant }) {
      const shown = checked(actions).filter((each) => canWork(each) && (variant !== undefined || !drawn.has(each)));
      if (variant === undefined) for (const action of shown) drawn.add(action);
      else if (!site || variants[variant]?.isSoldOut !== false || shown.every(({ kind }) => kind === 'url')) return '';
      if (shown.length === 0) return '';
      const primary = shown.find(({ style }) => style === 'primary');
      const buttons = shown.map((action, index) => ({
        ...buttonOf(action, variant),
        classes: classesOf(action, action === primary),
        count: MINUS.test(action.label) && PLUS.test(shown[index + 1]?.label ?? '') && count,
      }));
      return template({ ...widget, buttons, pieces, about: shown[0]?.item?.name });
    },
  };
}

function classesOf({ style, label }: Action, isPrimary: boolean): string {
  const isSign = MINUS.test(label) || PLUS.test(label);
  const others = [isPrimary && 'cc-primary', style === 'danger' && 'cc-danger', isSign && 'cc-sign'];
  return ['cc-button', 'cc-action', ...others.filter(Boolean)].join(' ');
}

/** A button that a custom layout's view made or copied is not in the stored card, so it could never be pressed. */
function checked(actions: unknown): Action[] {
  const list = actions ?? [];
  if (Array.isArray(list) && list.every((each) => each instanceof Action)) return list;
  throw new Error('The partial "actions" takes only the actions that were read from the result, as they are.');
}

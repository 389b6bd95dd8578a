type Field = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

interface HtmxDetail {
  ctx: {
    request: { action: string; form?: HTMLFormElement; submitter?: HTMLElement; body: FormData };
    response: { status: number };
    target: Element;
  };
  tasks: { fragment: DocumentFragment }[];
}

/** A form as it was when its answer left. */
interface Submission {
  url: string | null;
  submitter: HTMLElement | undefined;
  focused: Element | null;
  states: Map<Field, string>;
  /** Set when the visitor sends something else before the reply has come. */
  sendAgain?: () => void;
}

const FIELDS = 'input, textarea, select';
const submissions = new WeakMap<HTMLFormElement, Submission>();

/**
 * Loaded with the first card that takes an answer. Keeps what is typed while a form is sent, and when it is refused.
 */
export default function enhanceAnswers(root: ShadowRoot): void {
  const on = (type: string, handle: (form: HTMLFormElement, detail: HtmxDetail, event: Event) => void): void =>
    root.addEventListener(`htmx:${type}`, (event) => {
      const { detail } = event as CustomEvent<HtmxDetail>;
      const request = detail.ctx?.request;
      if (request?.form && /\/answer(\?|$)/.test(request.action)) handle(request.form, detail, event);
    });

  ignoreStrayClicks(root);

  on('config:request', (form, { ctx: { request } }) => {
    noteUnsent(form, request.body);
    // htmx drops a request while another is out, which is right only for a double click.
    const submission = submissions.get(form);
    if (submission && (request.submitter !== submission.submitter || editedSince(submission).length > 0))
      submission.sendAgain = () =>
        form.isConnected && form.requestSubmit(request.submitter?.isConnected ? request.submitter : null);
  });

  on('before:request', (form, { ctx: { request } }) => {
    const states = new Map(fieldsOf(form).map((field) => [field, stateOf(field)]));
    const { submitter } = request;
    submissions.set(form, { url: form.getAttribute('hx-post'), submitter, focused: root.activeElement, states });
    submitter?.setAttribute('aria-busy', 'true');
  });

  on('before:swap', (form, { ctx, tasks: [task] }, event) => {
    const submission = submissions.get(form);
    if (!submission || !task || ctx.response.status !== 422) return;
    // The refusal is drawn in a view that the visitor has left, such as another month.
    if (form.getAttribute('hx-post') !== submission.url) return event.preventDefault();
    const edited = editedSince(submission);
    if (edited.length > 0 || (root.activeElement && root.activeElement !== submission.focused))
      task.fragment.querySelector('[autofocus]')?.removeAttribute('autofocus');
    keepThroughSwap([...edited, ...fieldsOf(form).filter(isUnreadable)], ctx.target, task.fragment);
    // Few browsers have a way to take a chosen file back, and the form is refused for as long as it has one.
    for (const field of fieldsOf(form)) if (field.type === 'file') field.value = '';
  });

  on('finally:request', (form) => {
    const submission = submissions.get(form);
    submissions.delete(form);
    submission?.submitter?.removeAttribute('aria-busy');
    // htmx takes the next request only after this event.
    if (submission?.sendAgain) queueMicrotask(submission.sendAgain);
  });
}

/** An answered card shrinks, so the second half of a double click may land on another card's button. */
function ignoreStrayClicks(root: ShadowRoot): void {
  let firstCard: string | undefined;
  const onClick = (event: Event): void => {
    const card = (event.target as Element).closest('article')?.id;
    if ((event as MouseEvent).detail < 2) firstCard = card;
    else if (card !== firstCard) event.preventDefault();
  };
  root.addEventListener('click', onClick, true);
}

/** Tells the server which inputs hold what cannot be posted. `cards/unsent-fields.ts` reads these notes. */
function noteUnsent(form: HTMLFormElement, body: FormData): void {
  for (const field of fieldsOf(form)) {
    if (!field.name || field.matches(':disabled')) continue;
    if (field.type === 'file') body.delete(field.name);
    if (field.type === 'file' ? field.value : isUnreadable(field)) body.set(`cc-unsent.${field.name}`, field.type);
  }
}

/** A browser posts an incomplete or impossible date as an empty one, and the year 27 as 0027. */
function isUnreadable({ validity, type, value }: Field): boolean {
  return validity.badInput || (/^(date|month|week)/.test(type) && value.startsWith('00'));
}

function keepThroughSwap(fields: Field[], card: Element, replacement: DocumentFragment): void {
  const restorers = fields
    .filter(({ type }) => type !== 'file' && type !== 'hidden')
    .map((field) => {
      const state = stateOf(field);
      const namesakes = (parent: ParentNode): Field[] => fieldsOf(parent).filter(({ name }) => name === field.name);
      const index = namesakes(card).indexOf(field);
      // Half a date cannot be read and put back. The morph leaves an input alone whose attribute is unchanged.
      const next = namesakes(replacement)[index];
      if (next instanceof HTMLInputElement && field instanceof HTMLInputElement && field.validity.badInput) {
        if (field.hasAttribute('value')) next.defaultValue = field.defaultValue;
        else next.removeAttribute('value');
      }
      return (): void => restore(namesakes(card)[index], state);
    });
  const restoreAll = (): void => {
    for (const run of restorers) run();
  };
  card.addEventListener('htmx:before:settle', restoreAll, { once: true });
}

function editedSince({ states }: Submission): Field[] {
  return [...states].filter(([field, state]) => stateOf(field) !== state).map(([field]) => field);
}

function stateOf(field: Field): string {
  if (field instanceof HTMLSelectElement) return [...field.options].map(({ selected }) => Number(selected)).join('');
  return isCheckable(field) ? String(field.checked) : field.value;
}

function restore(field: Field | undefined, state: string): void {
  // Setting even the same value would move the caret.
  if (!field || stateOf(field) === state) return;
  if (field instanceof HTMLSelectElement)
    for (const option of field.options) option.selected = state[option.index] === '1';
  else if (isCheckable(field)) field.checked = state === 'true';
  else field.value = state;
}

function isCheckable(field: Field): field is HTMLInputElement & { type: 'checkbox' | 'radio' } {
  return field.type === 'checkbox' || field.type === 'radio';
}

function fieldsOf(parent: ParentNode): Field[] {
  return [...parent.querySelectorAll<Field>(FIELDS)];
}

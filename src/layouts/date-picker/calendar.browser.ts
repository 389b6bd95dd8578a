/** One calendar's state in the browser, which would be lost when the server's HTML for another month is swapped in. */
interface CalendarState {
  /** `dayName` and `time` say it in words while its month is out of view. */
  pick?: { day: string; value: string | undefined; dayName: string; time: string };
  /** The day that the arrow keys have reached, while its month is still loading. */
  targetDay?: string | undefined;
  hadFocus?: boolean;
}

const states = new WeakMap<Element, CalendarState>();

/** Adds the arrow keys to each calendar, and keeps the visitor's pick and focus when the month changes. */
export default function enhanceCalendars(root: ShadowRoot): void {
  const on = <E extends Event>(type: string, handle: (picker: Element, target: HTMLElement, event: E) => void): void =>
    root.addEventListener(type, (event) => {
      const picker = event.target instanceof Element && event.target.closest('.cc-picker');
      if (picker) handle(picker, event.target as HTMLElement, event as E);
    });
  const pickers = (): Element[] => [...root.querySelectorAll('.cc-picker')];

  on('keydown', onKey);
  on('click', onClick);
  on('change', (picker, radio) => {
    if (radio.closest('[data-times]')) pickChecked(picker);
  });
  on('focusin', (picker, target) => {
    if (target.dataset.date) for (const cell of cellsOf(picker)) cell.tabIndex = cell === target ? 0 : -1;
  });
  root.addEventListener('htmx:before:swap', () => {
    for (const picker of pickers()) {
      stateOf(picker).hadFocus = picker.contains(root.activeElement);
      // The visitor may have picked before this script had loaded.
      if (!stateOf(picker).pick) pickChecked(picker);
    }
  });
  // Not on settle: the new month's buttons do not work until htmx has processed them.
  root.addEventListener('htmx:after:swap', () => {
    for (const picker of pickers()) restore(picker, root);
  });
  for (const failure of ['htmx:error', 'htmx:response:error']) {
    on(failure, (picker) => {
      stateOf(picker).targetDay = undefined;
    });
  }
}

function onKey(picker: Element, cell: HTMLElement, event: KeyboardEvent): void {
  const { date } = cell.dataset;
  if (!date || event.altKey || event.ctrlKey || event.metaKey) return;
  const state = stateOf(picker);
  const isWaiting = Boolean(state.targetDay);
  if (event.key === 'Enter' || event.key === ' ') {
    event.preventDefault();
    if (!isWaiting) cell.click();
    return;
  }
  const targetDay = dayAfterKey(event.key, state.targetDay ?? date, cell as HTMLTableCellElement);
  if (!targetDay) return;
  event.preventDefault();
  state.targetDay = targetDay;
  if (!isWaiting) moveFocusTo(picker, targetDay);
}

function dayAfterKey(key: string, from: string, cell: HTMLTableCellElement): string | undefined {
  const date = new Date(from);
  const day = date.getUTCDate();
  const forward = cell.closest('[dir]')?.getAttribute('dir') === 'rtl' ? -1 : 1;
  const column = (cell.cellIndex + date.getUTCDay() - new Date(cell.dataset.date ?? from).getUTCDay() + 7) % 7;
  const days = { ArrowRight: forward, ArrowLeft: -forward, ArrowDown: 7, ArrowUp: -7, Home: -column, End: 6 - column }[
    key
  ];
  const months = { PageUp: -1, PageDown: 1 }[key];
  if (days !== undefined) date.setUTCDate(day + days);
  else if (months) {
    date.setUTCMonth(date.getUTCMonth() + months + 1, 0);
    date.setUTCDate(Math.min(day, date.getUTCDate()));
  } else return undefined;
  return date.toISOString().match(/^\d{4}-\d\d-\d\d/)?.[0];
}

/** Focuses the day, or asks for the month that is one step nearer to it. */
function moveFocusTo(picker: Element, targetDay: string): void {
  const cells = cellsOf(picker);
  const cell = cells.find(({ dataset }) => dataset.date === targetDay);
  if (cell) {
    stateOf(picker).targetDay = undefined;
    cell.focus();
    return;
  }
  const step = targetDay < (cells[0]?.dataset.date ?? '') ? '.cc-previous-month' : '.cc-next-month';
  picker.querySelector<HTMLElement>(step)?.click();
}

function onClick(picker: Element, target: HTMLElement, event: MouseEvent): void {
  if (event.isTrusted) stateOf(picker).targetDay = undefined;
  const cell = target.closest<HTMLElement>('[data-date]:not([aria-disabled])');
  const day = cell?.dataset.date;
  if (!day) return;
  // In a crowded month, a day's button fetches its slots.
  if (target === cell) cell.querySelector('button')?.click();
  const times = picker.querySelector(`[data-times="${day}"]`);
  pick(picker, day, cell.querySelector('input') ?? times?.querySelector<HTMLInputElement>(':checked'));
  times?.scrollIntoView({ block: 'nearest' });
}

function pickChecked(picker: Element): void {
  const radio = picker.querySelector<HTMLInputElement>(':checked');
  const { times, date } = radio?.closest<HTMLElement>('[data-times], [data-date]')?.dataset ?? {};
  const day = times ?? date;
  if (day) pick(picker, day, radio);
}

function pick(picker: Element, day: string, radio: HTMLInputElement | null | undefined): void {
  const dayName = picker.querySelector(`[data-date="${day}"]`)?.ariaLabel ?? day;
  const time = radio?.parentElement?.querySelector('time')?.textContent ?? '';
  stateOf(picker).pick = { day, value: radio?.value, dayName, time };
  showPick(picker);
}

function restore(picker: Element, root: ShadowRoot): void {
  showPick(picker);
  const state = stateOf(picker);
  const { targetDay, hadFocus } = state;
  state.hadFocus = false;
  if (!hadFocus) state.targetDay = undefined;
  else if (!picker.contains(root.activeElement)) {
    // The swap removed the focused day or link, so the focus would otherwise fall out of the calendar.
    picker.querySelector<HTMLElement>('[data-date][tabindex="0"]')?.focus({ preventScroll: true });
  }
  if (hadFocus && targetDay) moveFocusTo(picker, targetDay);
}

function showPick(picker: Element): void {
  const { pick } = stateOf(picker);
  if (!pick) return;
  const radios = [...picker.querySelectorAll<HTMLInputElement>('[type=radio]')];
  const kept = picker.querySelector<HTMLInputElement>('.cc-kept input');
  const shown = radios.find((radio) => radio !== kept && radio.value === pick.value);
  if (kept) kept.value = shown ? '' : (pick.value ?? '');
  for (const radio of radios) radio.checked = radio.value === pick.value;
  picker.querySelector('.cc-kept-day')?.replaceChildren(pick.dayName);
  picker.querySelector('.cc-kept-time')?.replaceChildren(pick.time);
  const open = cellsOf(picker).filter((cell) => !cell.ariaDisabled);
  for (const cell of open) cell.ariaSelected = String(cell.dataset.date === pick.day);
  if (!open.some((cell) => cell.dataset.date === pick.day)) return;
  for (const times of picker.querySelectorAll<HTMLElement>('[data-times]'))
    times.hidden = times.dataset.times !== pick.day;
}

function cellsOf(picker: Element): HTMLElement[] {
  return [...picker.querySelectorAll<HTMLElement>('[data-date]')];
}

function stateOf(picker: Element): CalendarState {
  const state = states.get(picker) ?? {};
  states.set(picker, state);
  return state;
}

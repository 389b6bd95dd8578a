import type { View } from '../../cards/controls.ts';
import type { ViewContext } from '../../cards/layout.ts';
import { dateFormat } from '../../fields/date.ts';
import { type MonthView, monthView } from './month.ts';
import { pagesOfDays } from './pages.ts';
import type phrases from './phrases.json';
import { dayKey, monthOf, type Schedule } from './schedule.ts';

interface PickerView {
  month: MonthView;
  previous: View | undefined;
  next: View | undefined;
  jump: { view: View | undefined; text: string } | undefined;
  isEmpty: boolean;
  tabStop: string | undefined;
  /** The day whose slots the widget shows at first. */
  shownDay: string | undefined;
  /** The value of the radio that is checked at first. */
  picked: string | undefined;
  /** The pick, while its month or page is out of view. */
  kept: { value: string; day: string; time: string } | undefined;
}

/** The month that an interactive calendar shows, and its links to other months. */
export function pickerView(schedule: Schedule, context: ViewContext<typeof phrases>): PickerView {
  const { view, locale, t } = context;
  const first = view.month ? Date.parse(`${view.month}-01`) : monthOf(schedule.opening);
  const pages = pagesOfDays(first, schedule);
  const page = Math.min(view.page ?? pages.get(schedule.opening) ?? 1, Math.max(1, ...pages.values()));
  const elsewhere = new Map([...pages].filter(([, each]) => each !== page));
  const month = monthView(first, schedule, context, elsewhere);
  const { selected } = schedule;
  const isOutOfView =
    selected && (monthOf(selected.day) !== first || (selected.instant !== undefined && elsewhere.has(selected.day)));
  const days = month.weeks.flat().filter((day) => day !== undefined);
  const open = days.filter((day) => day.state === 'available');
  const opening = open.find((day) => day.date === dayKey(schedule.opening) && !day.slotsView);
  const pick = pickOf(schedule, context);
  const target = jumpTarget(first, schedule, open.length === 0);
  const monthName = dateFormat(locale, { month: 'long', year: 'numeric' });
  return {
    month,
    previous: viewOf(addMonths(first, -1), view),
    next: viewOf(addMonths(first, 1), view),
    jump:
      target === undefined
        ? undefined
        : { view: viewOf(target, view), text: t('nextOpenMonth', { month: monthName.format(target) }) },
    isEmpty: open.length === 0,
    tabStop: (opening ?? open[0] ?? days[0])?.date,
    shownDay: (opening ?? open.find((day) => day.timed && !day.slotsView))?.date,
    picked: pick?.value,
    kept: isOutOfView ? pick : undefined,
  };
}

/** The selected day or slot, if it can be confirmed. */
function pickOf({ selected, open, blocked }: Schedule, { locale, timeZone }: ViewContext): PickerView['kept'] {
  if (!selected) return undefined;
  const { day, instant } = selected;
  const name = dateFormat(locale, { weekday: 'long', month: 'long', day: 'numeric', year: 'numeric' }).format(day);
  if (instant !== undefined && open?.get(day)?.slots.has(instant)) {
    const time = dateFormat(locale, { timeZone, hour: 'numeric', minute: '2-digit' }).format(instant);
    return { value: new Date(instant).toISOString(), day: name, time };
  }
  const isOpen = open ? open.get(day)?.whole : !blocked.has(day);
  return isOpen ? { value: dayKey(day), day: name, time: '' } : undefined;
}

function jumpTarget(first: number, { open }: Schedule, isEmpty: boolean): number | undefined {
  const next = addMonths(first, 1);
  const days = [...(open?.keys() ?? [])];
  // Past the last open day, the jump leads back to the first.
  const day = days.find((day) => day >= next) ?? (isEmpty ? days[0] : undefined);
  return day === undefined || monthOf(day) === next ? undefined : monthOf(day);
}

function viewOf(first: number, view: View): View | undefined {
  const month = dayKey(first).slice(0, -3);
  return /^\d{4}-/.test(month) ? { ...view, month, page: undefined } : undefined;
}

function addMonths(first: number, count: number): number {
  const date = new Date(first);
  return date.setUTCMonth(date.getUTCMonth() + count);
}

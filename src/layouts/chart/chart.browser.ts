import type { Stop } from './stops.ts';

const PLOT = '.cc-chart-plot[data-stops]';

/** Shows the values at the point under the pointer or a finger, or at the one that the arrow keys have reached. */
export default function showValues(root: ShadowRoot): void {
  let current: { plot: HTMLElement; sent: string; stops: Stop[]; index: number } | undefined;

  function hide(): void {
    for (const part of current?.plot.querySelectorAll('.cc-chart-tip, .cc-chart-cursor') ?? []) part.replaceChildren();
    current = undefined;
  }

  function show(plot: HTMLElement, pick: (stops: Stop[], index: number) => number): void {
    const sent = plot.dataset.stops ?? '[]';
    if (current?.plot !== plot || current.sent !== sent) hide();
    current ??= { plot, sent, stops: JSON.parse(sent), index: -1 };
    const index = Math.max(0, Math.min(current.stops.length - 1, pick(current.stops, current.index)));
    const stop = current.stops[index];
    if (stop && index !== current.index) draw(plot, stop);
    current.index = index;
  }

  function point(event: Event): void {
    const plot = plotOf(event);
    if (!plot) {
      hide();
      return;
    }
    const { clientX, clientY } = event as PointerEvent;
    const { left, top, width, height } = plot.getBoundingClientRect();
    const at = plot.closest('[data-shape=rows]') ? (clientY - top) / height : (clientX - left) / width;
    show(plot, (stops) => {
      const distances = stops.map(([position]) => Math.abs(position - at));
      return distances.indexOf(Math.min(...distances));
    });
  }

  root.addEventListener('pointerdown', point);
  root.addEventListener('pointermove', point);
  // A finger leaves as soon as it has tapped, and its values must stay.
  root.addEventListener('pointerout', (event) => {
    const { pointerType, relatedTarget } = event as PointerEvent;
    if (pointerType === 'mouse' && !current?.plot.contains(relatedTarget as Node | null)) hide();
  });
  root.addEventListener('focusin', (event) => {
    const plot = plotOf(event);
    if (plot) show(plot, (_, index) => index);
  });
  root.addEventListener('focusout', (event) => {
    if (plotOf(event) === current?.plot) hide();
  });
  // In the capture phase, so that Escape closes the tooltip before it closes a panel.
  root.addEventListener('keydown', press, true);

  function press(event: Event): void {
    const { key, altKey, ctrlKey, metaKey } = event as KeyboardEvent;
    if (key === 'Escape' && current) {
      event.stopPropagation();
      hide();
    }
    const plot = plotOf(event);
    const far = Number.POSITIVE_INFINITY;
    const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1, Home: -far, End: far }[key];
    if (!plot || !step || altKey || ctrlKey || metaKey) return;
    event.preventDefault();
    show(plot, (_, index) => index + step);
    plot.querySelector('.cc-chart-tip')?.scrollIntoView({ block: 'nearest' });
  }
}

function plotOf({ target }: Event): HTMLElement | null {
  return (target as Element).closest<HTMLElement>(PLOT);
}

function draw(plot: HTMLElement, [at, name, values]: Stop): void {
  const tip = plot.querySelector<HTMLElement>('.cc-chart-tip');
  if (!tip) return;
  const legend = plot.closest('.cc-chart')?.querySelectorAll('.cc-chart-legend li') ?? [];
  const lines: Element[] = [];
  const dots: Element[] = [];
  for (const [index, series] of [...legend].entries()) {
    const [text, height] = values[index] ?? ['–'];
    const line = element('p');
    line.append(...series.cloneNode(true).childNodes, ' ', element('b', text));
    lines.push(line);
    const dot = element('i');
    dot.className = series.firstElementChild?.getAttribute('class')?.match(/cc-chart-hue-\d/)?.[0] ?? '';
    dot.hidden = height === undefined;
    dot.style.bottom = `${(height ?? 0) * 100}%`;
    dots.push(dot);
  }
  tip.dir = plot.closest('article')?.dir ?? '';
  tip.replaceChildren(element('strong', name), ...lines);
  plot.querySelector('.cc-chart-cursor')?.replaceChildren(...dots);
  plot.style.setProperty('--cc-chart-at', `${at * 100}%`);
  place(tip, plot, at);
}

/** Beside the point, on the side that has more room, and never outside the chart. */
function place(tip: HTMLElement, plot: HTMLElement, at: number): void {
  const { offsetWidth: width, offsetHeight: height, offsetLeft: margin } = plot;
  const beside = (length: number, size: number, gap: number): number =>
    at > 0.5 ? at * length - size - gap : at * length + gap;
  const isRows = plot.closest('[data-shape=rows]') !== null;
  const left = isRows ? width : beside(width, tip.offsetWidth, 12);
  tip.style.left = `${Math.max(-margin, Math.min(left, width - tip.offsetWidth))}px`;
  tip.style.top = `${isRows ? Math.max(-24, beside(height, tip.offsetHeight, 14)) : 0}px`;
}

function element(tag: string, text = ''): HTMLElement {
  const made = document.createElement(tag);
  made.textContent = text;
  if (text) made.dir = 'auto';
  return made;
}

import type { AgentApi } from './api.ts';
import { init, widgetsFor } from './loader/elements.ts';
import type { WidgetLoader } from './loader/widget-loader.ts';

const Agent: AgentApi = {
  initStandard: (options = {}) => init('standard', options),
  initBubble: (options = {}) => init('bubble', options),
  initPopup: (options = {}) => init('popup', options),
  open(id) {
    for (const widget of widgetsFor(id)) widget.setOpen(true);
  },
  close(id) {
    for (const widget of widgetsFor(id)) widget.setOpen(false);
  },
  toggle(id) {
    for (const widget of widgetsFor(id)) widget.setOpen(!widget.isOpen);
  },
  reset(id) {
    for (const widget of widgetsFor(id)) widget.reset();
  },
  start: async (id) => firstWidget(id, 'start').start(),
  async send(text, id) {
    if (typeof text !== 'string' || !text.trim()) throw new TypeError('Cuecard: send takes text that is not empty.');
    return firstWidget(id, 'send').send(text);
  },
};

function firstWidget(id: string | undefined, command: string): WidgetLoader {
  const [widget] = widgetsFor(id);
  if (widget) return widget;
  const withId = typeof id === 'string' ? ` with the id "${id}"` : '';
  throw new Error(`Cuecard: call initStandard, initBubble or initPopup${withId} before ${command}.`);
}

export default Agent;

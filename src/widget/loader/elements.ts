import type { AgentOptions } from '../api.ts';
import { warnOfUnknownOptions } from '../check-option.ts';
import type { Shape } from './initial-view.ts';
import { WidgetLoader } from './widget-loader.ts';

/** A call to init. It outlives its element, so client-side navigation neither loses nor repeats anything. */
interface Embed {
  shape: Shape;
  options: AgentOptions;
  widget: WidgetLoader;
  /** The element that a bubble or popup added for itself. */
  addedElement?: HTMLElement | undefined;
}

const ATTRIBUTES = { token: 'token', 'agent-name': 'agentName', locale: 'locale', theme: 'theme' };

const embeds: Embed[] = [];
const connected = new Set<AgentElement>();
/** The widgets on the page that an element's attributes configure, with no call to init. */
const standalone = new Set<WidgetLoader>();

class AgentElement extends HTMLElement {
  static observedAttributes = ['id', 'speech', ...Object.keys(ATTRIBUTES)];
  /** The widget of an element that is configured by its attributes, with no call to init. */
  ownWidget: WidgetLoader | undefined;

  connectedCallback(): void {
    connected.add(this);
    queueMicrotask(attachWidgets);
  }

  disconnectedCallback(): void {
    connected.delete(this);
    queueMicrotask(attachWidgets);
  }

  attributeChangedCallback(): void {
    queueMicrotask(attachWidgets);
  }

  /**
   * A bubble on which the host calls `remove()` stays away. One that is lost when a router replaces the body is added
   * again.
   */
  override remove(): void {
    for (const embed of embeds) if (embed.addedElement === this) embed.addedElement = undefined;
    super.remove();
  }
}

for (const shape of ['standard', 'bubble', 'popup']) {
  if (!customElements.get(`agent-${shape}`)) customElements.define(`agent-${shape}`, class extends AgentElement {});
}

export function init(shape: Shape, options: AgentOptions): void {
  warnOfUnknownOptions(options);
  const known = embeds.find((each) => each.shape === shape && each.options.id === options.id);
  const embed = known ?? {
    shape,
    options,
    widget: elementFor(shape, options.id)?.ownWidget ?? new WidgetLoader(shape),
  };
  if (!known) embeds.push(embed);
  embed.options = options;
  if (shape !== 'standard') {
    embed.addedElement ??= document.createElement(`agent-${shape}`);
    if (options.id) embed.addedElement.id = options.id;
  }
  attachWidgets();
}

export function widgetsFor(id: unknown): WidgetLoader[] {
  attachWidgets();
  // `button.onclick = Agent.open` passes an event.
  const named = (name: string | undefined): boolean => typeof id !== 'string' || name === id;
  const withoutInit = [...connected].flatMap((element) =>
    element.ownWidget && named(element.id) ? [element.ownWidget] : [],
  );
  return [...embeds.filter(({ options }) => named(options.id)).map(({ widget }) => widget), ...withoutInit];
}

/** Gives each init its element. Any other element that has a token or an agent name gets a widget of its own. */
function attachWidgets(): void {
  const taken = new Set<AgentElement | undefined>();
  for (const { shape, options, widget, addedElement } of embeds) {
    if (addedElement && !elementFor(shape, options.id)) document.body?.append(addedElement);
    const element = elementFor(shape, options.id, widget.host);
    taken.add(element);
    if (element?.ownWidget && element.ownWidget !== widget) element.ownWidget.show(undefined, {});
    if (element) element.ownWidget = undefined;
    standalone.delete(widget);
    widget.show(element, { ...(element && attributesOf(element)), ...options });
  }
  for (const widget of standalone) {
    if (widget.host?.isConnected) continue;
    widget.show(undefined, widget.options);
    standalone.delete(widget);
  }
  for (const element of connected) {
    if (taken.has(element) || !namesConversation(element)) continue;
    element.ownWidget ??= new WidgetLoader(element.localName.slice('agent-'.length) as Shape);
    standalone.add(element.ownWidget);
    element.ownWidget.show(element, attributesOf(element));
  }
}

document.addEventListener('DOMContentLoaded', attachWidgets);

function elementFor(shape: Shape, id: string | undefined, current?: HTMLElement): AgentElement | undefined {
  const isFree = (element: AgentElement): boolean => !embeds.some(({ options }) => options.id === element.id);
  const candidates = [...connected].filter(
    (element) => element.localName === `agent-${shape}` && (id ? element.id === id : isFree(element)),
  );
  const rank = (element: AgentElement): number => (namesConversation(element) ? 2 : 0) + (element === current ? 0 : 1);
  return candidates.sort((a, b) => rank(a) - rank(b))[0];
}

function namesConversation(element: Element): boolean {
  return Boolean(element.getAttribute('token') || element.getAttribute('agent-name'));
}

function attributesOf(element: Element): AgentOptions {
  const given = Object.entries(ATTRIBUTES).map(([name, option]) => [option, element.getAttribute(name) || undefined]);
  return { ...Object.fromEntries(given), speech: element.getAttribute('speech') !== 'false' };
}

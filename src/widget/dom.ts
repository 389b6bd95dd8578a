/** Builds nodes without parsing HTML, which a page with Trusted Types forbids. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const node = withAttributes(document.createElement(tag), attributes);
  node.append(...children);
  return node;
}

export const STOP_ICON = 'M7 7h10v10H7z';

/** `path` is drawn with a stroke, on a grid of 24 by 24. */
export function icon(path: string): Element {
  const svg = (tag: string, attributes: Record<string, string>): Element =>
    withAttributes(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes);
  const node = svg('svg', { class: 'cc-icon', viewBox: '0 0 24 24', 'aria-hidden': 'true' });
  node.append(svg('path', { d: path }));
  return node;
}

export function shadowRootOf(host: HTMLElement): ShadowRoot {
  return host.shadowRoot ?? host.attachShadow({ mode: 'open' });
}

/** An adopted sheet needs no exception in the host's CSP. */
export function styleSheet(css: string): CSSStyleSheet {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  return sheet;
}

function withAttributes<E extends Element>(node: E, attributes: Record<string, string>): E {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return node;
}

import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, vi } from 'vitest';

const PATIENCE = { timeout: 30_000, interval: 50 };

export const KEYS = { tab: '\uE004', enter: '\uE007', escape: '\uE00C', end: '\uE010' };

/** Runs in the page: what matches a selector and is drawn, in the document and in every open shadow root. */
function drawn(selector) {
  const inside = (root) => [
    root,
    ...[...root.querySelectorAll('*')].flatMap((e) => (e.shadowRoot ? inside(e.shadowRoot) : [])),
  ];
  return inside(document)
    .flatMap((root) => [...root.querySelectorAll(selector)])
    .filter((element) => element.checkVisibility());
}

/** Runs in the page: scrolls to an element, and after the next frame gives its middle, unless something covers it. */
async function pointOn(selector, text) {
  const element = drawn(selector).find((each) => each.textContent.includes(text));
  if (!element) throw new Error(`Nothing is drawn that matches ${selector} and says "${text}".`);
  element.scrollIntoView({ block: 'nearest', behavior: 'instant' });
  await new Promise(requestAnimationFrame);
  const { left, top, width, height } = element.getBoundingClientRect();
  const [x, y] = [Math.round(left + width / 2), Math.round(top + height / 2)];
  if (!element.contains(element.getRootNode().elementFromPoint(x, y))) throw new Error(`${selector} is covered.`);
  return { x, y };
}

/** A WebDriver session. Playwright drives only its own builds of WebKit and Firefox, and not a distribution's. */
export class Browser {
  readonly #session: string;

  constructor(session: string) {
    this.#session = session;
  }

  static async open(driver: string, capabilities: object): Promise<Browser> {
    await vi.waitFor(() => request('GET', `${driver}/status`), PATIENCE);
    const { sessionId } = await request('POST', `${driver}/session`, { capabilities: { alwaysMatch: capabilities } });
    return new Browser(`${driver}/session/${sessionId}`);
  }

  goTo = (url: string) => this.#post('/url', { url });
  back = () => this.#post('/back');
  resize = (width: number, height: number) => this.#post('/window/rect', { width, height });
  currentTab = () => request('GET', `${this.#session}/window`);
  switchTo = (handle: string) => this.#post('/window', { handle });
  closeTab = () => request('DELETE', `${this.#session}/window`);
  quit = () => request('DELETE', this.#session);

  async newTab(url: string): Promise<string> {
    // WebKit's browser would leave a tab in the background, where it paints nothing, so this one gets its own window.
    const { handle } = await this.#post('/window/new', { type: 'window' });
    await this.switchTo(handle);
    await this.goTo(url);
    return handle;
  }

  evaluate(expression: string, ...args: unknown[]) {
    return this.#post('/execute/sync', { script: `${drawn}; return ${expression}`, args });
  }

  /** The text of everything drawn that matches. */
  texts(selector: string): Promise<string[]> {
    return this.evaluate(`drawn(arguments[0]).map((each) => each.innerText.replace(/\\s+/g, ' ').trim())`, selector);
  }

  /** Clicks by coordinates, since WebKit's driver takes an element in a shadow root to be covered by its host. */
  async click(selector: string, text = ''): Promise<void> {
    const locate = () => this.evaluate(`(${pointOn})(...arguments)`, selector, text);
    const point = await vi.waitFor(async () => {
      const before = await locate();
      expect(await locate(), `${selector} is still moving`).toEqual(before);
      return before;
    }, PATIENCE);
    const actions = [
      { type: 'pointerMove', ...point },
      { type: 'pointerDown', button: 0 },
      { type: 'pointerUp', button: 0 },
    ];
    await this.#post('/actions', { actions: [{ type: 'pointer', id: 'mouse', actions }] });
  }

  /** Presses each key in turn, wherever the focus is. */
  type(keys: string) {
    const actions = [...keys].flatMap((value) => ['keyDown', 'keyUp'].map((type) => ({ type, value })));
    return this.#post('/actions', { actions: [{ type: 'key', id: 'keyboard', actions }] });
  }

  async screenshot(path: string): Promise<void> {
    // WebKit's picture is of the last frame that it painted.
    await this.evaluate('new Promise(requestAnimationFrame).then(() => new Promise(requestAnimationFrame))');
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, await request('GET', `${this.#session}/screenshot`), 'base64');
  }

  #post(path: string, body: object = {}) {
    return request('POST', this.#session + path, body);
  }
}

async function request(method: string, url: string, body?: object) {
  const response = await fetch(url, {
    method,
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(2 * PATIENCE.timeout),
  });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`${method} ${url}: ${value.error}. ${value.message}`);
  return value;
}

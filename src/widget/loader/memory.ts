import { type Area, openChannel, readStorage, writeStorage } from '../storage.ts';

// All that the widget remembers. It belongs to the browser or to the tab, never to a page: a page may be left at any
// moment, and restored after others have moved on. So callers read it when they need it, and listen for changes.

/**
 * Each mark is a sequence number in a conversation. `localStorage` is the browser's, and `sessionStorage` the tab's.
 */
const MARK_AREAS = {
  /** Where the conversation stood when this browser first joined it. */
  joined: 'localStorage',
  seen: 'localStorage',
  heard: 'localStorage',
  /** Drawn, and so announced or opened for. */
  shown: 'sessionStorage',
  /** Given to `onToolResult`. */
  reported: 'sessionStorage',
  /** Given to `onEvent`. */
  told: 'sessionStorage',
} as const;

type Mark = keyof typeof MARK_AREAS;

const MAX_CONVERSATIONS = 20;
const MAX_ANSWERS = 50;
/** How long after a visitor last had a widget open its `token` function is still called for a closed one. */
const LISTEN_MS = 24 * 60 * 60 * 1000;

/** What storage refused. It lasts as long as the page. */
const unsaved = new Map<string, string | undefined>();
const changes = new EventTarget();
let channel: BroadcastChannel | undefined;

function notify(): void {
  queueMicrotask(() => changes.dispatchEvent(new Event('change')));
}

function read(area: Area, name: string): string | undefined {
  return unsaved.has(name) ? unsaved.get(name) : readStorage(area, name);
}

function write(area: Area, name: string, value: string | undefined): void {
  if (writeStorage(area, name, value)) unsaved.delete(name);
  else unsaved.set(name, value);
}

/** Writes what other widgets must hear of. Without storage, the tabs that are open now still do. */
function publish(name: string, value: string): void {
  write('localStorage', name, value);
  if (unsaved.has(name)) channel?.postMessage([name, value]);
  notify();
}

function listen(): void {
  channel ??= openChannel<[string, string]>('memory', ([name, value]) => {
    unsaved.set(name, value);
    notify();
  });
}

function readMarks(mark: Mark): Record<string, number> {
  try {
    const pairs = Object.entries<number>(JSON.parse(read(MARK_AREAS[mark], mark) ?? '{}'));
    return Object.fromEntries(pairs.filter(([, seq]) => Number.isFinite(seq)));
  } catch {
    return {};
  }
}

listen();
addEventListener('pageshow', listen);
addEventListener('pagehide', () => {
  channel?.close();
  channel = undefined;
});
addEventListener('storage', ({ key }) => key?.startsWith('cuecard ') && notify());

export const memory = {
  /** Calls `listener` after a change by any widget in any tab. */
  onChange(listener: () => void, signal: AbortSignal): void {
    changes.addEventListener('change', listener, { signal });
  },

  /** Whether later pages can read what this one writes. */
  get isDurable(): boolean {
    return writeStorage('sessionStorage', 'probe', '1') && writeStorage('sessionStorage', 'probe', undefined);
  },

  get muted(): boolean {
    return read('localStorage', 'muted') === 'true';
  },
  set muted(muted: boolean) {
    publish('muted', String(muted));
  },

  isBubbleOpen(id = ''): boolean {
    return read('sessionStorage', `open ${id}`) === 'true';
  },
  setBubbleOpen(id = '', isOpen = false): void {
    write('sessionStorage', `open ${id}`, isOpen ? 'true' : undefined);
  },

  /** When a widget in this tab last had a stream, by the browser's clock. */
  get leftAt(): number {
    return Number(read('sessionStorage', 'left')) || 0;
  },
  set leftAt(time: number) {
    write('sessionStorage', 'left', String(time));
  },

  mark(mark: Mark, conversation: string): number | undefined {
    const marks = readMarks(mark);
    return Object.hasOwn(marks, conversation) ? marks[conversation] : undefined;
  },
  /** Sequence numbers follow the clock, so the lowest marks are of the conversations to forget first. */
  setMark(mark: Mark, conversation: string, seq: number): void {
    const newestFirst = Object.entries({ ...readMarks(mark), [conversation]: seq }).sort((a, b) => b[1] - a[1]);
    const json = JSON.stringify(Object.fromEntries(newestFirst.slice(0, MAX_CONVERSATIONS)));
    if (json === read(MARK_AREAS[mark], mark)) return;
    if (mark === 'seen' || mark === 'heard') publish(mark, json);
    else write(MARK_AREAS[mark], mark, json);
  },

  /** The ids of the last answers that this tab has given to `onEvent`. */
  get toldAnswers(): string[] {
    return read('sessionStorage', 'answers')?.split(' ') ?? [];
  },
  set toldAnswers(ids: string[]) {
    write('sessionStorage', 'answers', ids.slice(-MAX_ANSWERS).join(' '));
  },

  /** Without storage there is none, and each page has a conversation of its own. */
  token(agentName: string | undefined): string | undefined {
    return readStorage('localStorage', `agent ${agentName}`);
  },
  setToken(agentName: string | undefined, token: string | undefined): void {
    writeStorage('localStorage', `agent ${agentName}`, token);
    notify();
  },

  /** Differs after each `reset()` of the widgets whose tokens come from `source`. */
  lastReset(source: string): string | undefined {
    return read('localStorage', `reset ${source}`);
  },
  recordReset(source: string): void {
    publish(`reset ${source}`, String(Math.random()));
  },

  wasUsed(source: string): boolean {
    return Date.now() - Number(read('localStorage', `used ${source}`)) < LISTEN_MS;
  },
  recordUse(source: string): void {
    publish(`used ${source}`, String(Date.now()));
  },
};

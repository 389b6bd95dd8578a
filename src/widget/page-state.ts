// The modules of which a page must have one copy. widget.js holds them, and gives them to widget-core.js.

export interface PageState {
  memory: typeof import('./memory.ts').memory;
  isolateEvents: typeof import('./isolate-events.ts').isolateEvents;
}

export let memory: PageState['memory'];
export let isolateEvents: PageState['isolateEvents'];

export function setPageState(state: PageState): void {
  ({ memory, isolateEvents } = state);
}

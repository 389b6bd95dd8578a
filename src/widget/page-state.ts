// These modules hold state and listeners, so a page must have one copy of each. widget.js bundles them and hands them
// to widget-core.js, whose files import them from here and never from loader/.

export interface PageState {
  memory: typeof import('./loader/memory.ts').memory;
  isolateEvents: typeof import('./loader/isolate-events.ts').isolateEvents;
}

export let memory: PageState['memory'];
export let isolateEvents: PageState['isolateEvents'];

export function setPageState(state: PageState): void {
  ({ memory, isolateEvents } = state);
}

const SLICE_MS = 10;

const waiting: (() => void)[] = [];
/** When paced work must stop for this turn of the event loop. Unset until some has run in this turn. */
let sliceEnd: number | undefined;

/**
 * Runs `work` at once, unless such work has already kept the event loop for a slice. Then it waits, in order, for a
 * later turn, so that many costly steps never add up to one long pause. Only the synchronous start of `work` counts.
 */
export function paced<T>(work: () => T | Promise<T>): T | Promise<T> {
  if (sliceEnd === undefined) beginSlice();
  else if (waiting.length > 0 || isSliceOver())
    return new Promise((resolve) => waiting.push(() => resolve(Promise.try(work))));
  return work();
}

function beginSlice(): void {
  sliceEnd = performance.now() + SLICE_MS;
  setImmediate(endSlice);
}

function endSlice(): void {
  sliceEnd = undefined;
  if (waiting.length === 0) return;
  // The loop has not yet come round to its timers and sockets, so the next slice waits for one more turn.
  sliceEnd = 0;
  setImmediate(() => {
    beginSlice();
    while (waiting.length > 0 && !isSliceOver()) waiting.shift()?.();
  });
}

function isSliceOver(): boolean {
  return performance.now() >= (sliceEnd ?? 0);
}

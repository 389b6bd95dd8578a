// Stored deadlines are wall-clock times, since they outlive a process. Comparing the wall clock with the monotonic one
// shows when it jumps, so that a deadline set before a jump can be given the time that was skipped.

/** The clock moved `ms` forward at some moment that it would have called between `earliest` and `latest`. */
interface Jump {
  earliest: number;
  latest: number;
  ms: number;
}

const SMALLEST_JUMP_MS = 250;
const MAX_JUMPS = 16;

let jumps: Jump[] = [];
let last = { wall: Date.now(), monotonic: performance.now() };

/** Call it often: the time of a jump is known only to lie between two calls. */
export function noticeClockJump(): void {
  const now = { wall: Date.now(), monotonic: performance.now() };
  const ms = Math.round(now.wall - last.wall - (now.monotonic - last.monotonic));
  if (ms >= SMALLEST_JUMP_MS) jumps = [...jumps, { earliest: last.wall, latest: now.wall - ms, ms }].slice(-MAX_JUMPS);
  else if (ms <= -SMALLEST_JUMP_MS) undoJumps(-ms);
  last = now;
}

/** When a deadline that was set at most `longestMs` ahead is really over. It errs on the late side. */
export function afterClockJumps(deadline: number, longestMs: number): number {
  noticeClockJump();
  return jumps.reduce(
    (at, { earliest, latest, ms }) => (at > earliest && at <= latest + longestMs + SMALLEST_JUMP_MS ? at + ms : at),
    deadline,
  );
}

/** A backward jump cancels as much of the latest forward ones. */
function undoJumps(backMs: number): void {
  let left = backMs;
  for (const jump of jumps.toReversed()) {
    const undone = Math.min(jump.ms, left);
    jump.ms -= undone;
    left -= undone;
  }
  jumps = jumps.filter(({ ms }) => ms >= SMALLEST_JUMP_MS);
}

import { expect, test } from 'vitest';
import { ALL_HELD, holdEveryCall } from '../support/long-calls.ts';

test("every call outlasts the 300 s of silence at which Node's fetch gives up", async () => {
  expect(await holdEveryCall(310_000)).toEqual(ALL_HELD);
});

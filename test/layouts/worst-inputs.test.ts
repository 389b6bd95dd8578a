import { expect, test } from 'vitest';
import { WORST_CARDS } from '../../bench/worst-inputs.ts';
import { layouts } from '../support/cards.ts';

test('every built-in layout has a row in bench/worst-inputs.ts', () => {
  const covered = Object.keys(WORST_CARDS).filter((name) => Object.keys(WORST_CARDS[name]).length > 0);
  expect(covered.sort()).toEqual([...layouts.byName.keys()].sort());
});

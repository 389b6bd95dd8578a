import * as fc from 'fast-check';

const call = fc.record({
  progress: fc.constantFrom([], [], ['pending'], ['pending', 'partial'], ['partial', 'partial']),
  kind: fc.constantFrom('question', ...Array(7).fill('card')),
  pick: fc.nat(2),
});
const turn = fc.record({ named: fc.boolean(), calls: fc.array(call, { minLength: 1, maxLength: 3 }) });
const press = fc.record({
  kind: fc.constantFrom('tool', 'tool', 'tool', 'cart', 'cart', 'refusal', 'name', 'page'),
  twoTabs: fc.boolean(),
});

/** All that a seed decides: each turn with its conversation and any press, and the faults with their replicas. */
export async function planRun({ seed, results, conversations, shoppers, rounds }, faultNames) {
  const draw = (arbitrary, numRuns) => fc.sample(fc.noBias(arbitrary), { seed, numRuns });
  const turns = [];
  let count = 0;
  for (const [index, { named, calls }] of (await draw(turn, results)).entries()) {
    const numbered = calls.slice(0, results - count).map((each) => ({ ...each, call: `r${count++}` }));
    if (numbered.length > 0)
      turns.push({ conversation: index % conversations, turn: named && `t${index}`, calls: numbered });
  }
  for (const [index, each] of (await draw(press, Math.floor(turns.length / 2))).entries())
    turns[index * 2].press = { ...each, id: `p${index}`, shopper: index % shoppers };
  const round = fc.tuple(fc.shuffledSubarray(faultNames, { minLength: faultNames.length }), fc.nat());
  const faults = (await draw(round, rounds)).flatMap(([names, bits]) =>
    names.map((name, at) => ({ name, replica: (bits >> at) & 1 })),
  );
  return { turns, faults };
}

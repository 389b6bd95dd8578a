import { Audience } from './audience.ts';
import { type Contender, contenders } from './contenders.ts';
import { compare, type Figures, interleave, printRounds } from './figures.ts';
import { many } from './http.ts';
import { memoryOf } from './processes.ts';

const WARM_UP = 1000;
const STREAMS = 10_000;

export default async function memory(): Promise<void> {
  const { Cuecard, relay, React, Nchan } = contenders;
  const chosen = Object.entries({ Cuecard, relay, React, Nchan }).filter(([, start]) => start);
  for (const startAhead of [false, true]) {
    const rounds = await interleave(Object.fromEntries(chosen), (start) => idleStreams(start, startAhead));
    const counted = startAhead ? 'the stream alone' : 'with starting its conversation';
    printRounds(`Memory per idle stream, at ${STREAMS}, ${counted}`, rounds);
    compare(rounds, 'resident KiB', 'Cuecard', '/', 'relay');
  }
}

/** A fresh server, with some streams open already, so that compiled code is not counted. */
async function idleStreams(start: () => Promise<Contender>, startAhead: boolean): Promise<Figures> {
  await using contender = await start();
  using audience = await new Audience().join(contender, WARM_UP);
  if (startAhead) await audience.startAhead(contender, STREAMS);
  const before = await memoryOf(contender.programs[0]);
  await audience.join(contender, STREAMS);
  const after = await memoryOf(contender.programs[0]);

  const posts = audience.prepare(WARM_UP + STREAMS).filter((_, index) => index % 20 === 0);
  await many(posts.length, (index) => posts[index]());
  await audience.delivered();
  return {
    'resident KiB': (after.resident - before.resident) / STREAMS / 1024,
    'heap KiB': (after.heap - before.heap) / STREAMS / 1024,
  };
}

import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { defaultLimits } from '../../src/config/limits.ts';
import { platforms } from '../../src/gateway/platforms/index.ts';
import { Problem } from '../../src/lib/problem.ts';
import { anything, id, seeded } from '../support/arbitraries.ts';

test.each(Object.keys(platforms))('the platform %s opens any request, or refuses it', async (name) => {
  const loose = (fields) => fc.oneof(anything, fc.record(fields, { requiredKeys: [] }));
  const named = { name: fc.oneof(id, anything), arguments: fc.oneof(fc.json({ maxDepth: 1 }), anything) };
  const toolCall = loose({ id, ...named, function: loose(named) });
  const call = loose({ id: anything, metadata: anything, assistantOverrides: anything, transcript: anything });
  const message = loose({ toolCallList: fc.array(toolCall, { maxLength: 3 }), call, artifact: anything });
  const json = loose({ message, name: id, call, args: anything }).map((value) => Buffer.from(JSON.stringify(value)));
  const property = fc.property(fc.oneof({ arbitrary: json, weight: 5 }, fc.uint8Array()), (body) => {
    try {
      const { calls, wrap } = platforms[name]({ headers: new Headers(), body }, defaultLimits);
      const replies = calls.map(() => ({ status: 200, type: 'application/json', body: Buffer.from('{\n}') }));
      if (!wrap) expect(calls).toHaveLength(1);
      else
        expect(wrap(replies).results ?? []).toEqual(
          calls.map(() => expect.objectContaining({ result: expect.not.stringContaining('\n') })),
        );
    } catch (error) {
      if (!(error instanceof Problem && error.status < 500)) throw error;
    }
  });
  await fc.assert(property, seeded);
});

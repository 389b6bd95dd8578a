import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Problem } from '../../src/lib/problem.ts';
import { unwrappers } from '../../src/tool-formats/index.ts';
import { anything, seeded, text, wire } from '../support/arbitraries.ts';

test('any wrapper gives JSON or a refusal', async () => {
  const content = fc.oneof(anything, fc.json(), fc.array(fc.record({ type: fc.constant('text'), text: anything })));
  const type = fc.oneof(fc.constantFrom('tool_result', 'function_call_output'), fc.constant({ toString: 1 }));
  const blocks = fc.array(fc.record({ type, text }));
  const fields = { type, content: fc.oneof(content, blocks), output: content, structuredContent: anything };
  const flags = { isError: fc.boolean(), is_error: fc.boolean(), role: fc.constant('tool'), jsonrpc: anything };
  const body = fc.oneof(anything, fc.record({ ...fields, ...flags }, { requiredKeys: [] }));
  const property = fc.property(body, (body) => {
    for (const unwrap of Object.values(unwrappers)) {
      try {
        JSON.parse(unwrap(wire(body)).text);
      } catch (error) {
        expect(error).toBeInstanceOf(Problem);
      }
    }
  });
  await fc.assert(property, seeded);
});

import { RunAgentInputSchema } from '@ag-ui/core/schemas';
import { convertToModelMessages, validateUIMessages } from 'ai';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { eventsOf } from '../../src/agents/protocols/event-stream.ts';
import { History } from '../../src/agents/protocols/history.ts';
import { protocols } from '../../src/agents/protocols/index.ts';
import { defaultLimits } from '../../src/config/limits.ts';
import { anything, id, seeded, text, wire } from '../support/arbitraries.ts';

/** Events of these types in any order, whose fields are now and then missing or of any type. */
function events(types, fields) {
  const mostly = (arbitrary) => fc.oneof({ arbitrary, weight: 12 }, anything, fc.constant(undefined));
  const loose = Object.fromEntries(Object.entries(fields).map(([name, arbitrary]) => [name, mostly(arbitrary)]));
  return fc.array(mostly(fc.record({ type: fc.constantFrom(...types.split(/\s+/)), ...loose })), {
    maxLength: 25,
    size: 'max',
  });
}

/** Plays turns through a history that is stored and loaded between them, and returns each request. */
function requestsOf(protocol, turns) {
  const stored = [];
  const requests = [];
  let approvals = [];
  for (const [number, { reply, approved, again }] of [...turns, { reply: [] }].entries()) {
    const history = new History(Array.from(stored, (json) => JSON.parse(json ?? 'null')));
    const decision = approved === undefined || !approvals[0] ? undefined : { approval: approvals.shift(), approved };
    if (!decision) approvals = [];
    const exchange = { conversation: 'c', turn: 't', body: {}, withHistory: true };
    const request = protocol.buildRequest(
      history,
      { id: `u${again ? number - 1 : number}`, text: 'Hi', decision },
      exchange,
    );
    if (request) {
      requests.push(wire(request));
      for (const agentEvent of wire(reply).flatMap(protocol.reader(history, defaultLimits))) {
        if (agentEvent.type === 'approval') approvals.push(agentEvent.approval);
        if (agentEvent.type === 'call' && agentEvent.status !== 'pending') JSON.parse(agentEvent.text);
      }
    }
    for (const [position, json] of history.takeChanges()) stored[position] = json;
  }
  return requests;
}

const turnsOf = (reply) =>
  fc.array(fc.record({ reply, approved: fc.option(fc.boolean(), { nil: undefined }), again: fc.boolean() }), {
    minLength: 1,
    maxLength: 3,
  });

test('a stream gives the same events however its lines end and its bytes are split', async () => {
  const sent = fc.array(fc.record({ text, value: anything }), { maxLength: 5 });
  const sizes = fc.array(fc.integer({ min: 1, max: 20 }), { minLength: 1 });
  const ending = fc.constantFrom('\n', '\r\n', '\r');
  const property = fc.asyncProperty(sent, sizes, ending, fc.boolean(), async (sent, sizes, ending, marked) => {
    const lines = sent.flatMap((event) => [`data: ${JSON.stringify(event)}`, ': ping', '']);
    const bytes = Buffer.from((marked ? '\uFEFF' : '') + lines.join(ending));
    async function* split() {
      for (let start = 0, n = 0; start < bytes.length; start += sizes[n++ % sizes.length])
        yield bytes.subarray(start, start + sizes[n % sizes.length]);
    }
    const whole = await Array.fromAsync(eventsOf([bytes], defaultLimits));
    expect(whole.map((event) => event.text)).toEqual(sent.map((event) => event.text));
    expect(await Array.fromAsync(eventsOf(split(), defaultLimits))).toEqual(whole);
  });
  await fc.assert(property, seeded);
});

test('any AI SDK chunks leave a history that the SDK accepts, with a result or a decision for each call', async () => {
  const reply = events(
    `start start-step reset-step finish text-start text-delta text-end reasoning-delta data-x tool-input-start
    tool-input-available tool-input-error tool-approval-request tool-approval-response tool-output-available
    tool-output-error tool-output-denied`,
    {
      ...{ id, messageId: id, toolCallId: id, toolName: id, approvalId: fc.uuid(), delta: text, errorText: text },
      ...{ input: anything, output: anything, signature: text, providerMetadata: fc.constant({ vendor: { key: 1 } }) },
      ...{ dynamic: fc.boolean(), preliminary: fc.boolean(), isAutomatic: fc.boolean(), approved: fc.boolean() },
    },
  );
  const property = fc.asyncProperty(turnsOf(reply), async (turns) => {
    for (const request of requestsOf(protocols['ai-sdk'], turns)) {
      const messages = await validateUIMessages(request);
      await convertToModelMessages(messages);
      for (const message of messages) {
        const closed = message === messages.at(-1) ? /^(output-|approval-responded)/ : /^output-/;
        const open = message.parts.filter(
          (part) => part.toolCallId !== undefined && (part.preliminary || !closed.test(part.state)),
        );
        expect(open).toEqual([]);
      }
    }
  });
  await fc.assert(property, seeded);
});

test("any AG-UI events leave a history that AG-UI's schema accepts, with a result for each call", async () => {
  const reply = events(
    `TEXT_MESSAGE_START TEXT_MESSAGE_CONTENT TEXT_MESSAGE_CHUNK TEXT_MESSAGE_END TOOL_CALL_START TOOL_CALL_ARGS
    TOOL_CALL_CHUNK TOOL_CALL_END TOOL_CALL_RESULT RUN_FINISHED CUSTOM`,
    {
      ...{ messageId: id, parentMessageId: id, toolCallId: id, toolCallName: id, delta: text },
      role: fc.constantFrom('assistant', 'user'),
      content: fc.oneof(fc.json({ maxDepth: 2 }), fc.array(fc.record({ type: fc.constant('text'), text })), anything),
    },
  );
  const property = fc.property(turnsOf(reply), (turns) => {
    for (const request of requestsOf(protocols['ag-ui'], turns)) {
      const { messages } = RunAgentInputSchema.parse(request);
      const called = messages.flatMap(({ toolCalls = [] }) => toolCalls.map((call) => call.id));
      expect(messages.flatMap(({ toolCallId }) => toolCallId ?? [])).toEqual(called);
    }
  });
  await fc.assert(property, seeded);
});

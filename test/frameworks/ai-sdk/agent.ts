import { convertToModelMessages, type LanguageModel, stepCountIs, streamText, tool } from 'ai';
import { z } from 'zod';

const tools = {
  // A result that holds client_side_data is drawn as a card.
  findLamps: tool({
    description: 'Show the lamps that match a search.',
    inputSchema: z.object({ query: z.string() }),
    execute: async ({ query }) => ({
      client_side_data: {
        toolType: 'productList',
        uiData: { products: [{ name: `Arc ${query} lamp`, price: '$89' }] },
      },
    }),
  }),
  // The visitor gets a card with Yes and No, and this runs only after a yes.
  placeOrder: tool({
    description: 'Order a lamp.',
    inputSchema: z.object({ lamp: z.string() }),
    needsApproval: true,
    execute: async ({ lamp }) => ({ ordered: lamp }),
  }),
  // With no execute, the card is drawn from the input, and the visitor's answer is the output.
  askVisitor: tool({
    description: 'Ask the visitor to pick one option.',
    inputSchema: z.object({
      client_side_data: z.object({
        toolType: z.literal('choiceList'),
        uiData: z.object({
          prompt: z.string(),
          options: z.array(z.object({ value: z.string(), label: z.string() })),
        }),
      }),
    }),
  }),
};

export function chatRoute(model: LanguageModel) {
  return async (request: Request): Promise<Response> => {
    const { messages } = await request.json();
    const result = streamText({
      model,
      tools,
      messages: await convertToModelMessages(messages),
      stopWhen: stepCountIs(5),
    });
    return result.toUIMessageStreamResponse({ sendSources: true });
  };
}

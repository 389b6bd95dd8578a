import { tool } from '@langchain/core/tools';
import { interrupt, MessagesAnnotation, START, StateGraph } from '@langchain/langgraph';
import { ToolNode, toolsCondition } from '@langchain/langgraph/prebuilt';
import { z } from 'zod';
import { model } from './model.ts';

const findProducts = tool(
  ({ query }) =>
    JSON.stringify({
      client_side_data: { toolType: 'productList', uiData: { products: [{ name: `Blue ${query}`, price: 12 }] } },
    }),
  { name: 'findProducts', description: 'Shows products.', schema: z.object({ query: z.string() }) },
);

const cancelOrder = tool(
  ({ order }, { toolCall }) => {
    const answer = interrupt({ reason: 'approval', message: `Cancel order ${order}?`, toolCallId: toolCall.id });
    // A refusal is an object too, so `if (answer)` would go ahead.
    return answer.approved === true ? `Cancelled ${order}.` : `Kept ${order}.`;
  },
  { name: 'cancelOrder', description: 'Cancels an order.', schema: z.object({ order: z.string() }) },
);

const askForCity = tool(
  () => {
    const city = interrupt('Which city do you live in?');
    return typeof city === 'string' ? `The city is ${city}.` : 'No answer.';
  },
  { name: 'askForCity', description: 'Asks where the visitor lives.', schema: z.object({}) },
);

const tools = [findProducts, cancelOrder, askForCity];

export const graph = new StateGraph(MessagesAnnotation)
  .addNode('agent', async ({ messages }) => ({ messages: [await model.bindTools(tools).invoke(messages)] }))
  .addNode('tools', new ToolNode(tools))
  .addEdge(START, 'agent')
  .addConditionalEdges('agent', toolsCondition)
  .addEdge('tools', 'agent')
  .compile();

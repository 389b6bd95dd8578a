import { Mastra } from '@mastra/core';
import { Agent } from '@mastra/core/agent';
import { createTool } from '@mastra/core/tools';
import { LibSQLStore } from '@mastra/libsql';
import { Memory } from '@mastra/memory';
import { z } from 'zod';
import { model } from './model.ts';

const findProducts = createTool({
  id: 'findProducts',
  description: 'Shows products.',
  inputSchema: z.object({ query: z.string() }),
  execute: async ({ query }) => ({
    client_side_data: { toolType: 'productList', uiData: { products: [{ name: `Blue ${query}`, price: 12 }] } },
  }),
});

const cancelOrder = createTool({
  id: 'cancelOrder',
  description: 'Cancels an order.',
  inputSchema: z.object({ order: z.string() }),
  requireApproval: true,
  execute: async ({ order }) => `Cancelled ${order}.`,
});

const askForCity = createTool({
  id: 'askForCity',
  description: 'Asks where the visitor lives.',
  inputSchema: z.object({}),
  suspendSchema: z.object({ message: z.string() }),
  resumeSchema: z.object({ city: z.string() }),
  execute: async (_input, { agent: { resumeData, suspend } }) =>
    resumeData ? `The city is ${resumeData.city}.` : suspend({ message: 'Which city do you live in?' }),
});

const shop = new Agent({
  id: 'shop',
  name: 'Shop',
  instructions: 'Help the visitors of a shop.',
  model,
  tools: { findProducts, cancelOrder, askForCity },
  memory: new Memory({ options: { lastMessages: 50 } }),
});

// A paused run waits in the storage.
export const mastra = new Mastra({ agents: { shop }, storage: new LibSQLStore({ id: 'shop', url: 'file:shop.db' }) });

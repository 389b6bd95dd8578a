import type { ProtocolName } from '../../config/agents.ts';
import { agUi } from './ag-ui.ts';
import { aiSdk } from './ai-sdk.ts';
import type { Protocol } from './protocol.ts';

export const protocols: Record<ProtocolName, Protocol> = { 'ai-sdk': aiSdk, 'ag-ui': agUi };

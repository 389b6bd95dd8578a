export type { Answer, Choice, Picked, PickedItem, PressOutcome } from './answers.ts';
export * as cards from './cards.ts';
export { type Client, type ConversationSettings, createClient, type RenderOptions } from './client.ts';
export type { CallOptions, Conversation, Message, Receipt } from './conversation.ts';
export { CuecardError, type Issue } from './error.ts';
export type * from './layouts.ts';
export { type LiveKitOptions, type LiveKitSession, showLiveKit } from './livekit.ts';
export type { ClientOptions } from './transport.ts';
export type { WrapOptions } from './wrap.ts';

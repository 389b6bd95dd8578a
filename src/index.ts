/// <reference types="node" preserve="true" />
export { type App, type AppOptions, createApp } from './app.ts';
export type { Config } from './config/agents.ts';
export { type Issue, Problem } from './lib/problem.ts';
export { type Rendered, type RenderOptions, render, stylesheet } from './render/render.ts';

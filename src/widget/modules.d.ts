// scripts/build.mjs provides all of these.

declare const SCRIPT_REVISION: number;

declare module '*.css' {
  const css: string;
  export default css;
}

declare module 'private-htmx' {
  export interface Htmx {
    config: Record<string, unknown>;
    initialize(): void;
    registerExtension(name: string, extension: object): void;
    process(element: Element): void;
    swap(context: object): Promise<void>;
  }
  export default function create(document: object, event: unknown, console: object): Htmx;
}

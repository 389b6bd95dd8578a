import type { Limits } from '../config/limits.ts';
import { readLink } from '../fields/link.ts';
import { cutForStorage } from './cut-for-storage.ts';

/** A source or a file as an agent names it. */
export interface Reference {
  url?: string | undefined;
  title?: string | undefined;
  mediaType?: string | undefined;
}

/** What stands beside a reply's text. Only a safe address is kept, so one without `url` is shown by its name alone. */
export interface Attachments {
  sources?: { url?: string | undefined; title?: string | undefined }[];
  /** How many more sources there were. */
  moreSources?: number;
  file?: { url?: string | undefined; extension?: string | undefined; isImage?: boolean };
}

const MAX_SOURCES = 20;
const LONGEST_TITLE = 200;

/** The types that may come as a `data:` URL, with their extensions. HTML and SVG can hold scripts. */
const EXTENSIONS = new Map([
  ['image/png', 'png'],
  ['image/jpeg', 'jpg'],
  ['image/gif', 'gif'],
  ['image/webp', 'webp'],
  ['image/avif', 'avif'],
  ['application/pdf', 'pdf'],
  ['application/json', 'json'],
  ['text/plain', 'txt'],
  ['text/csv', 'csv'],
  ['audio/mpeg', 'mp3'],
  ['audio/wav', 'wav'],
  ['video/mp4', 'mp4'],
]);

/** Each source once, in the order in which they came. */
export function readSources(references: Reference[], baseUrl: string | undefined): Attachments | undefined {
  const sources = new Map<string, Reference>();
  for (const reference of references) {
    const url = webAddress(reference.url, baseUrl);
    const title = cutForStorage(reference.title?.trim() ?? '', LONGEST_TITLE) || undefined;
    const key = url?.split('#')[0] ?? title;
    const earlier = sources.get(key ?? '');
    if (key) sources.set(key, { url: earlier?.url ?? url, title: earlier?.title ?? title });
  }
  if (sources.size === 0) return undefined;
  return {
    sources: [...sources.values()].slice(0, MAX_SOURCES),
    moreSources: Math.max(0, sources.size - MAX_SOURCES),
  };
}

export function readFile(
  { url = '', mediaType = '' }: Reference,
  baseUrl: string | undefined,
  limits: Limits,
): Attachments {
  const isSmall = url.length <= limits.maxResultBytes;
  // The browser goes by the type in the URL, whatever the agent says that it is.
  const inlineType = isSmall ? url.match(/^data:([\w/+.-]+)(?:;charset=[\w-]+)?;base64,[\w+/=]*$/)?.[1] : undefined;
  const type = (inlineType ?? mediaType).toLowerCase();
  const extension = EXTENSIONS.get(type);
  const safeUrl = inlineType && extension ? url : webAddress(url, baseUrl);
  return { file: { url: safeUrl, extension, isImage: Boolean(safeUrl && extension) && type.startsWith('image/') } };
}

function webAddress(address: string | undefined, baseUrl: string | undefined): string | undefined {
  const url = address?.startsWith('data:') ? undefined : readLink(address, baseUrl);
  return url?.startsWith('http') ? url : undefined;
}

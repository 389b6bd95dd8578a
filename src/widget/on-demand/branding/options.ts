import type { AgentOptions, BrandingOptions } from '../../api.ts';
import { checkOption } from '../../check-option.ts';

// The limits are those of an agent's `widget`, in `config/widget-settings.ts`.

const isText = (value: unknown, most: number): boolean => typeof value === 'string' && value.trim().length <= most;

/** The page's own branding, without what is absent or wrong, so that the agent's shows through. */
export function readBranding(options: AgentOptions): BrandingOptions {
  const read: BrandingOptions = {};
  for (const key of ['title', 'placeholder', 'greeting'] as const) {
    const most = key === 'greeting' ? 4000 : 200;
    const text = checkOption(options, key, `text of at most ${most} characters`, (value) => isText(value, most));
    if (text !== undefined) read[key] = text.trim();
  }
  const logo = checkOption(options, 'logo', 'the URL of an image', isImageUrl);
  if (logo !== undefined) read.logo = String(logo).trim();
  const starters = checkOption(options, 'starters', 'a list of at most 12 texts of 1 to 200 characters', areStarters);
  if (starters) read.starters = starters.map((text) => text.trim());
  return read;
}

function isImageUrl(value: unknown): boolean {
  if (typeof value !== 'string' && !(value instanceof URL)) return false;
  return /^(https?|data|blob):$/.test(URL.parse(value, 'https://page/')?.protocol ?? '');
}

function areStarters(value: unknown): boolean {
  return Array.isArray(value) && value.length <= 12 && value.every((text) => isText(text, 200) && text.trim());
}

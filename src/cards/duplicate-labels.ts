interface Option {
  value: unknown;
  label: string;
  description?: string | undefined;
}

/** `name` is the label and, where options share that label, the `distinction` that tells this one from the others. */
export type Named<T> = T & { name: string; distinction: string | undefined };

export function nameOptions<T extends Option>(options: T[]): Named<T>[] {
  const distinctions = new Map<T, string | undefined>();
  for (const namesakes of Map.groupBy(options, ({ label }) => asRead(label)).values()) {
    if (namesakes.length === 1) continue;
    const telling = [namesakes.map(({ description }) => description), namesakes.map(printValue)].find(areDistinct);
    for (const [index, option] of namesakes.entries()) distinctions.set(option, telling?.[index] ?? `#${index + 1}`);
  }
  return options.map((option) => {
    const distinction = distinctions.get(option);
    return { ...option, distinction, name: distinction ? `${option.label} (${distinction})` : option.label };
  });
}

function printValue({ value }: Option): string | undefined {
  return typeof value === 'object' ? undefined : String(value);
}

function areDistinct(texts: (string | undefined)[]): boolean {
  return new Set(texts.map((text) => asRead(text ?? '')).filter(Boolean)).size === texts.length;
}

/** Texts that differ only in case, spacing or Unicode form look or sound the same. */
function asRead(text: string): string {
  return text.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').trim();
}

// Some engines fall silent about fifteen seconds into one utterance.
const MAX_CHUNK_LENGTH = 160;

/** Splits text into short utterances, between sentences where it can and otherwise between words. */
export function splitIntoChunks(text: string, lang: string): string[] {
  const split = (whole: string, granularity: 'sentence' | 'word'): string[] =>
    Array.from(new Intl.Segmenter(lang, { granularity }).segment(whole), ({ segment }) => segment);
  // Spaces keep "$49.50" whole; word breaks are for scripts that have none.
  const parts = split(text, 'sentence')
    .flatMap((part) => (part.length > MAX_CHUNK_LENGTH ? part.split(/(?<=\s)/) : part))
    .flatMap((part) => (part.length > MAX_CHUNK_LENGTH ? split(part, 'word') : part));

  const chunks: string[] = [];
  let chunk = '';
  for (const part of parts) {
    if (chunk.length + part.length > MAX_CHUNK_LENGTH) {
      chunks.push(chunk);
      chunk = '';
    }
    chunk += part;
  }
  return [...chunks, chunk].map((each) => each.trim()).filter(Boolean);
}

// Some engines fall silent about fifteen seconds into one utterance.
const LONGEST_PIECE = 160;

/** Splits text into short utterances, between sentences where it can and otherwise between words. */
export function piecesOf(text: string, lang: string): string[] {
  const split = (whole: string, granularity: 'sentence' | 'word'): string[] =>
    Array.from(new Intl.Segmenter(lang, { granularity }).segment(whole), ({ segment }) => segment);
  // Spaces keep "$49.50" whole; word breaks are for scripts that have none.
  const parts = split(text, 'sentence')
    .flatMap((part) => (part.length > LONGEST_PIECE ? part.split(/(?<=\s)/) : part))
    .flatMap((part) => (part.length > LONGEST_PIECE ? split(part, 'word') : part));

  const pieces: string[] = [];
  let piece = '';
  for (const part of parts) {
    if (piece.length + part.length > LONGEST_PIECE) {
      pieces.push(piece);
      piece = '';
    }
    piece += part;
  }
  return [...pieces, piece].map((each) => each.trim()).filter(Boolean);
}

/** The start of a long text and an ellipsis. Half of a surrogate pair becomes U+FFFD, so the result is valid Unicode. */
export function cutForStorage(text: string, longest: number): string {
  return (text.length > longest ? `${text.slice(0, longest)}…` : text).toWellFormed();
}

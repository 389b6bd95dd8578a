/** `crypto.randomUUID` is missing on pages that are not served over HTTPS. */
export function randomId(): string {
  return [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join('');
}

/** A token starts with its conversation's id in base64url, which names the conversation before a stream has opened. */
export function conversationKey(token: string): string {
  return token.replace(/\..*/, '');
}

export function conversationIdOf(token: string): string {
  const bytes = atob(conversationKey(token).replaceAll('-', '+').replaceAll('_', '/'));
  return new TextDecoder().decode(Uint8Array.from(bytes, (byte) => byte.charCodeAt(0)));
}

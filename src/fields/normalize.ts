/** Makes "First Name", "first_name" and "first-name" compare equal. */
export function normalizeKey(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, '');
}

/** Replaces Arabic and Persian digits. In both ranges, a code point's last four bits are the digit's value. */
export function toAsciiDigits(text: string): string {
  return text.replace(/[٠-٩۰-۹]/g, (digit) => String(digit.charCodeAt(0) % 16));
}

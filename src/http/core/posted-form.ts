import { UNSENT_PREFIX } from '../../cards/unsent-fields.ts';
import { decodeText } from '../../lib/json.ts';
import { Problem } from '../../lib/problem.ts';

/** The fields of a form in either encoding. A file is replaced by the note that the widget sends in place of one. */
export async function parseForm(bytes: Uint8Array, contentType = ''): Promise<URLSearchParams> {
  if (!/^multipart\/form-data/i.test(contentType)) return new URLSearchParams(decodeText(bytes));
  const body = new Response(new Uint8Array(bytes), { headers: { 'Content-Type': contentType } });
  const parts = await body.formData().catch(() => {
    throw new Problem(400, 'The multipart form cannot be read.');
  });
  const form = new URLSearchParams();
  for (const [name, value] of parts) {
    if (typeof value === 'string') form.append(name, value);
    else if (value.name) form.append(UNSENT_PREFIX + name, 'file');
  }
  return form;
}

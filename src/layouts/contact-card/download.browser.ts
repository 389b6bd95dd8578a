/** Revoking the URL sooner would break the download in a browser that first asks where to save. */
const REVOKE_AFTER_MS = 60_000;

/** Makes the "Save contact" button download the vCard that it carries. */
export default function enableDownloads(root: ShadowRoot): void {
  root.addEventListener('click', saveContact);
}

function saveContact(event: Event): void {
  const { vcard, filename = '' } = (event.target as Element).closest<HTMLElement>('[data-vcard]')?.dataset ?? {};
  if (!vcard) return;
  const href = URL.createObjectURL(new Blob([decodeURIComponent(vcard)], { type: 'text/vcard;charset=utf-8' }));
  Object.assign(document.createElement('a'), { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), REVOKE_AFTER_MS);
}

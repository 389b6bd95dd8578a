type Policy = { createHTML(html: string): string };
type PolicyFactory = { createPolicy(name: string, rules: Policy): Policy };

/** For a page that requires Trusted Types. All HTML that the widget parses comes from our server, which escapes it. */
export const trustedTypesPolicy = ((): Policy | undefined => {
  try {
    const { trustedTypes } = window as { trustedTypes?: PolicyFactory };
    return trustedTypes?.createPolicy('cuecard', { createHTML: String });
  } catch {
    // The page's CSP does not allow a policy of this name. That is harmless unless the page also requires Trusted
    // Types.
    return undefined;
  }
})();

export function parseHtml(html: string): DocumentFragment {
  const template = document.createElement('template');
  template.innerHTML = trustedTypesPolicy?.createHTML(html) ?? html;
  return template.content;
}

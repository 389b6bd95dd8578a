/** A search API's response, which knows nothing of Cuecard. */
export const hits = (...titles) => ({
  secret: 'hunter2',
  hits: titles.map((title) => ({ id: title.toLowerCase(), title })),
});

export const productsOf = ($each, product = {}, rest = {}) => ({
  toolType: 'productList',
  uiData: { products: { $each, name: '{{ title }}', ...product } },
  ...rest,
});

/** A card whose one heading is this text. */
export const titled = (title, rest = {}) => ({ toolType: 'searchResults', uiData: { results: [{ title }] }, ...rest });

export const textBlock = (value) => ({ type: 'text', text: typeof value === 'string' ? value : JSON.stringify(value) });

/** The text of every heading on a page. */
export const headings = (page) =>
  Array.from(
    page
      .entries()
      .join()
      .matchAll(/<h[2-4][^>]*>(.*?)<\/h/gs),
    ([, html]) => html.replace(/<.*?>/gs, '').trim(),
  );

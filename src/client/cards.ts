import type * as Layout from './layouts.ts';

type Builder<Data> = (uiData: Data, options?: Layout.CardOptions) => Layout.ToolResponse<Data>;

export const searchResults: Builder<Layout.SearchResults> = builder('searchResults');
export const productList: Builder<Layout.ProductList> = builder('productList');
export const productDetail: Builder<Layout.ProductDetail> = builder('productDetail');
export const comparison: Builder<Layout.Comparison> = builder('comparison');
export const datePicker: Builder<Layout.DatePicker> = builder('datePicker');
export const dataTable: Builder<Layout.DataTable> = builder('dataTable');
export const places: Builder<Layout.Places> = builder('places');
export const contactCard: Builder<Layout.ContactCard> = builder('contactCard');
export const summary: Builder<Layout.Summary> = builder('summary');
export const order: Builder<Layout.Order> = builder('order');
export const timeline: Builder<Layout.Timeline> = builder('timeline');
export const metrics: Builder<Layout.Metrics> = builder('metrics');
export const chart: Builder<Layout.Chart> = builder('chart');
export const choiceList: Builder<Layout.ChoiceList> = builder('choiceList');
export const form: Builder<Layout.Form> = builder('form');

/** Several cards as one. Each is the response of another builder. */
export function stack(
  responses: readonly Layout.ToolResponse<unknown>[],
  options?: Layout.CardOptions,
): Layout.ToolResponse<Layout.Stack> {
  return custom('stack', { cards: responses.map((response) => response.client_side_data) }, options);
}

/** A response for any `toolType`. */
export function custom<Data>(
  toolType: string,
  uiData: Data,
  { say, lang, actions, answerSchema, ...metadata }: Layout.CardOptions = {},
): Layout.ToolResponse<Data> {
  return {
    client_side_data: {
      toolType,
      uiData,
      ...(say && { audioResponse: { text: say, ...(lang && { lang }) } }),
      ...(Object.keys(metadata).length > 0 && { metadata }),
      ...(actions && { actions }),
      ...(answerSchema && { answerSchema }),
    },
  };
}

function builder<Data>(toolType: string): Builder<Data> {
  return (uiData, options) => custom(toolType, uiData, options);
}

export function toolResponse(toolType, uiData, rest = {}) {
  return { response: 'Done.', client_side_data: { toolType, uiData, ...rest } };
}

/** A list whose items are made from their indexes. */
export const times = (length, make) => Array.from({ length }, (_, index) => make(index));

/** A code such as `in_transit`, `OUT_FOR_DELIVERY` or `paid`. One word in capitals may be an abbreviation. */
const CODE = /^(?:[a-z]+(?:_[a-z]+)*|[A-Z]+(?:_[A-Z]+)+)$/;

/** Writes a status code as words. Any other text stays as it is. */
export function statusInWords(status: string): string {
  return CODE.test(status)
    ? status.charAt(0).toUpperCase() + status.slice(1).toLowerCase().replaceAll('_', ' ')
    : status;
}

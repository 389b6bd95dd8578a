/** HTML's greatest colspan. Cells beyond it share the last column. */
export const MAX_COLUMNS = 1000;

/** The most that one page holds, by `weightOf`. A row that is heavier by itself is shortened. */
export const MAX_PAGE_WEIGHT = 100_000;

/** The most that is drawn where there are no controls, and so no pages. */
export const MAX_WHOLE_WEIGHT = 2_500_000;

export const SHORTENED = `Long cells are shortened, because a row may hold about ${MAX_PAGE_WEIGHT} characters.`;

/** What a button's markup adds to a row's weight. */
export const ACTION_WEIGHT = 50;

/** The largest CSV that a link on a site's own page carries. */
export const MAX_CARRIED_BYTES = 4_000_000;

/** Reading a typed value is slow, so only this many are checked when a table arrives. Plain numbers do not count. */
export const MAX_CHECKED_VALUES = 1000;

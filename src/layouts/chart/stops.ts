/** A place along the plot at which the tooltip stops: where it is, from 0 to 1, its name, and each series there. */
export type Stop = [at: number, name: string, values: StopValue[]];

/** A value as it is written and its place on the value axis, from 0 to 1. It is `null` where the series has none. */
export type StopValue = [text: string, at: number] | null;

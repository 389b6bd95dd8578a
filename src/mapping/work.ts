/** A template has used up its steps or its output. Unlike a failed expression, this ends the whole run. */
export class TooMuchWork extends Error {
  readonly limit: 'maxMappingSteps' | 'maxMappedBytes';

  constructor(limit: TooMuchWork['limit']) {
    super(limit);
    this.limit = limit;
  }
}

// The costs are set by `npm run bench -- stalls mapping`, so that each kind of step takes about as long.

/** Copying or scanning this many characters costs about as much as one step. */
const CHARACTERS_PER_STEP = 16;
/** An object with more keys than this is kept as a hash table, whose keys are many times slower to list. */
const FEW_KEYS = 100;

/** Counts what one run of a template does. It counts steps, not time, so that a busy server gives the same card. */
export class Work {
  #steps = 0;
  #bytes = 0;

  constructor({ maxMappingSteps, maxMappedBytes }: Record<TooMuchWork['limit'], number>) {
    this.#steps = maxMappingSteps;
    this.#bytes = maxMappedBytes;
  }

  step(count = 1): void {
    this.#steps -= count;
    if (this.#steps < 0) throw new TooMuchWork('maxMappingSteps');
  }

  stepOverText(length: number): void {
    this.step(length / CHARACTERS_PER_STEP);
  }

  /** For work that touches each member of a value. */
  stepOver(value: unknown): void {
    if (typeof value === 'string') this.stepOverText(value.length);
    else if (Array.isArray(value)) this.step(value.length);
    else if (typeof value === 'object' && value !== null) this.#stepOverKeys(Object.keys(value).length);
  }

  #stepOverKeys(count: number): void {
    this.step(count * (count > FEW_KEYS ? 12 : 2));
  }

  /** For work that touches all of a value. Its parts may be shared, so it can be far larger than the response. */
  stepThrough(value: unknown): void {
    this.stepOver(value);
    if (typeof value === 'object' && value !== null) for (const child of Object.values(value)) this.stepThrough(child);
  }

  write(length: number): void {
    this.#bytes -= length;
    if (this.#bytes < 0) throw new TooMuchWork('maxMappedBytes');
  }

  /** Counts about the length of a value's JSON, and stops as soon as that is too much. */
  writeValue(value: unknown): void {
    this.step();
    this.write(typeof value === 'string' ? value.length + 3 : 4);
    if (Array.isArray(value)) for (const child of value) this.writeValue(child);
    else if (typeof value === 'object' && value !== null) {
      const keys = Object.keys(value);
      this.#stepOverKeys(keys.length);
      for (const key of keys) {
        this.write(key.length + 3);
        this.writeValue((value as Record<string, unknown>)[key]);
      }
    }
  }
}

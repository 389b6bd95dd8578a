/** A mistake in the configuration. Its message is the one line that the operator sees. */
export class SetupError extends Error {
  override name = 'SetupError';
  /** Each mistake apart, where the message tells of several. */
  mistakes = [this.message];
}

/** A mistake in the configuration. Its message is the one line that the operator sees. */
export class SetupError extends Error {
  override name = 'SetupError';
}

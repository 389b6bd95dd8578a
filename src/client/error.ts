/** A fault or a piece of advice about one value, such as `client_side_data.uiData.products[2].price`. */
export interface Issue {
  path: string;
  message: string;
}

/** A refusal, or a server that could not be reached: then `status` is 0, and `cause` says why. */
export class CuecardError extends Error {
  readonly status: number;
  readonly detail: string;
  readonly errors: Issue[];

  constructor(status: number, detail: string, errors: Issue[] = [], options?: { cause: unknown }) {
    const causes = errors.slice(0, 3).map(({ path, message }) => `${path}: ${message}`);
    super([detail, ...causes.filter((cause) => !detail.includes(cause))].join(' '), options);
    this.name = 'CuecardError';
    this.status = status;
    this.detail = detail;
    this.errors = errors;
  }
}

export function errorFromResponse(status: number, body: string): CuecardError {
  try {
    const { detail, errors } = JSON.parse(body);
    if (typeof detail === 'string') return new CuecardError(status, detail, Array.isArray(errors) ? errors : []);
  } catch {
    // The body is not JSON, as with a proxy's error page.
  }
  return new CuecardError(status, `The reply, with status ${status}, is not Cuecard's. Check "url" and any proxy.`);
}

/** For a log. A refusal's detail may quote the tool's output, so only its paths are given. */
export function describeFailure(error: unknown): string {
  const { name, status, message, errors = [] } = error as Error & { status?: number; errors?: Issue[] };
  return status === 0 ? message : [name, status, ...errors.map(({ path }) => path)].filter(Boolean).join(' ');
}

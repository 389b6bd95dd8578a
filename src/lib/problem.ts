import { z } from 'zod';

export const issueSchema = z.object({ path: z.string(), message: z.string() });

/** A fault or a piece of advice about one value, such as `client_side_data.uiData.products[2].price`. */
export type Issue = z.infer<typeof issueSchema>;

type Status = 400 | 401 | 403 | 404 | 408 | 409 | 413 | 422 | 429 | 500 | 502 | 503 | 504;

/** A refusal that its caller can act on. Routes send it as RFC 9457 problem details. */
export class Problem extends Error {
  readonly status: Status;
  readonly errors: Issue[];
  /** In seconds. */
  readonly retryAfter?: number;

  constructor(status: Status, detail: string, errors: Issue[] = []) {
    super(detail);
    this.name = 'Problem';
    this.status = status;
    this.errors = errors;
  }
}

export function issuesOf(error: z.ZodError, prefix: PropertyKey[] = []): Issue[] {
  return error.issues.map(({ path, message }) => ({ path: z.core.toDotPath([...prefix, ...path]), message }));
}

export function describeIssues(issues: Issue[]): string {
  return issues.map(({ path, message }) => (path ? `${path}: ${message}` : message)).join('; ');
}

/** Parses `value`, or refuses it with each path and cause. */
export function parseOrRefuse<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const errors = issuesOf(parsed.error);
  throw new Problem(422, describeIssues(errors.slice(0, 3)), errors);
}

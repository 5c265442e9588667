import { z } from 'zod';

/** Every expected failure, with its HTTP status. The codes are public and never change. */
const STATUS_BY_CODE = {
  invalid: 400,
  unauthenticated: 401,
  wrong_credentials: 401,
  code_required: 401,
  session_timeout: 401,
  ERR_UPPE_001: 401,
  no_org_access: 403,
  no_page_access: 403,
  read_only: 403,
  module_restricted: 403,
  module_unlicensed: 403,
  org_archived: 403,
  region_restricted: 403,
  login_method_restricted: 403,
  belongs_elsewhere: 403,
  quota_exceeded: 403,
  account_locked: 403,
  wrong_code: 403,
  wrong_password: 403,
  sso_failed: 403,
  new_password_required: 403,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  duplicate: 409,
  wrong_state: 409,
  mail_not_configured: 409,
  assistant_off: 409,
  link_expired: 410,
  too_large: 413,
  unreadable_file: 422,
  ambiguous_dates: 422,
  rate_limited: 429,
  cancelled: 499,
  internal: 500,
  outbound_refused: 502,
  mail_failed: 502,
  assistant_failed: 502,
  unreachable: 503,
  disk_full: 507,
} as const;

export type ProblemCode = keyof typeof STATUS_BY_CODE;

const FieldValue = z.union([z.string(), z.number(), z.null()]);

export const Conflict = z.object({ field: z.string(), yours: FieldValue, theirs: FieldValue });
export type Conflict = z.output<typeof Conflict>;

export const Problem = z.object({
  code: z.string(),
  message: z.string(),
  fields: z.record(z.string(), z.string()).describe('A message for each field at fault'),
  conflicts: z.array(Conflict).optional().describe('Both values of each field in conflict'),
});
export type Problem = z.output<typeof Problem>;

export type Outcome<Value> =
  { ok: true; value: Value } | { ok: false; problem: Problem; status: number };

/** An expected failure on its way to whoever asked. Throwing it rolls a transaction back. */
export class Refusal extends Error {
  readonly problem: Problem;
  readonly status: number;

  constructor(problem: Problem, status: number) {
    super(problem.message);
    this.problem = problem;
    this.status = status;
  }

  /** A problem that was kept as a value, on its way again. */
  static of(problem: Problem): Refusal {
    const statuses: Record<string, number> = STATUS_BY_CODE;
    return new Refusal(problem, statuses[problem.code] ?? STATUS_BY_CODE.internal);
  }
}

export function refusal(
  code: ProblemCode,
  message: string,
  details: Partial<Pick<Problem, 'fields' | 'conflicts'>> = {},
): Refusal {
  return new Refusal({ code, message, fields: {}, ...details }, STATUS_BY_CODE[code]);
}

export const invalidField = (field: string, message: string): Refusal =>
  refusal('invalid', message, { fields: { [field]: message } });

export const notFound = (noun: string): Refusal => refusal('not_found', `${noun} not found`);

type Issue = Pick<z.core.$ZodIssue, 'path' | 'message'>;

/** Of several shapes that an object may have, the nearest says what is wrong with it. */
function causesOf(issue: z.core.$ZodIssue): Issue[] {
  const shapes = issue.code === 'invalid_union' && issue.path.length === 0 ? issue.errors : [];
  return [...shapes].sort((one, other) => one.length - other.length)[0] ?? [issue];
}

export function invalidInput(error: z.core.$ZodError): Refusal {
  const fields: Record<string, string> = {};
  for (const issue of error.issues.flatMap(causesOf).slice(0, 20)) {
    fields[issue.path.join('.') || 'request'] ??= issue.message;
  }
  const message = Object.entries(fields).map(([field, reason]) => `${field}: ${reason}`);
  return refusal('invalid', message.join('; '), { fields });
}

export function parseOrRefuse<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
): z.output<Schema> {
  const parsed = z.safeParse(schema, value);
  if (!parsed.success) throw invalidInput(parsed.error);
  return parsed.data;
}

export const hasCode = (error: unknown, ...codes: ProblemCode[]): error is Refusal =>
  error instanceof Refusal && codes.some((code) => code === error.problem.code);

export const SOMETHING_WENT_WRONG = 'Something went wrong. Please try again later.';

export const somethingWentWrong = (reference?: string): Refusal =>
  refusal('internal', `${SOMETHING_WENT_WRONG}${reference ? ` (Reference: ${reference})` : ''}`);

export function unwrap<Value>(outcome: Outcome<Value>): Value {
  if (!outcome.ok) throw new Refusal(outcome.problem, outcome.status);
  return outcome.value;
}

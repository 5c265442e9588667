import type { FieldValues, Path, UseFormReturn } from 'react-hook-form';
import { Refusal } from '../../src-shared/contract/problem.ts';

/** A connector's fields, under their names in a request. */
export const CREDENTIAL_FIELDS = {
  'credentials.access_key_id': 'access_key_id',
  'credentials.secret_access_key': 'secret_access_key',
  'credentials.api_token': 'api_token',
} as const;

/** For a promise's `catch`: shows a refusal under the fields that it names, or passes it on. */
export const showUnder =
  <Typed extends FieldValues>(form: UseFormReturn<Typed>, fields: Record<string, Path<Typed>>) =>
  (error: unknown): void => {
    const messages = error instanceof Refusal ? error.problem.fields : {};
    const faults = Object.entries(fields).filter(([asked]) => messages[asked]);
    if (faults.length === 0) throw error;
    for (const [at, [asked, field]] of faults.entries())
      form.setError(field, { message: messages[asked] ?? '' }, { shouldFocus: at === 0 });
  };

import { FormGroup } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { useController } from 'react-hook-form';
import type { z } from 'zod';
import {
  FilterFields,
  type FilterSubject,
  type SavedFilter,
} from '../../src-shared/filters/calls.ts';
import { describeQuery } from '../../src-shared/query/describe.ts';
import { QueryFault, tryParse } from '../../src-shared/query/parse.ts';
import { displayEvidence } from '../../src-shared/text/evidence.ts';
import { CheckField } from '../forms/fields.tsx';
import { Field } from '../forms/Form.tsx';
import { QueryInput } from '../query/QueryInput.tsx';

export const filterForm = (subject: FilterSubject): z.ZodType<FilterFields, FilterFields> =>
  FilterFields.refine(({ query }) => !(tryParse(query, subject) instanceof QueryFault), {
    path: ['query'],
    error: 'Correct the query first.',
  });

export function FilterFormFields({
  subject,
  menu_key,
}: Pick<SavedFilter, 'subject' | 'menu_key'>): ReactNode {
  const { field, fieldState } = useController<FilterFields, 'query'>({ name: 'query' });
  const { error } = fieldState;
  const parsed = tryParse(field.value, subject);
  const words = parsed instanceof QueryFault ? '' : displayEvidence(describeQuery(parsed));
  return (
    <>
      <FormGroup
        label="Query"
        intent={error && 'danger'}
        helperText={error?.message ?? (words && `Finds ${subject} where ${words}.`)}
      >
        <QueryInput
          subject={subject}
          module={menu_key ?? undefined}
          label="Query"
          value={field.value}
          onChange={(text) => field.onChange(text)}
        />
      </FormGroup>
      <CheckField
        name="shared"
        label="Share with the organisation"
        help="Otherwise only you can see it, or open a link to it."
      />
    </>
  );
}

export const NameField = ({ autoFocus }: { autoFocus?: boolean }): ReactNode => (
  <Field name="name" label="Name" autoComplete="off" autoFocus={autoFocus} />
);

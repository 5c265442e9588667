import type { ReactNode } from 'react';
import type { z } from 'zod';
import {
  type OrganisationDetail,
  OrganisationProfile,
} from '../../src-shared/organisations/organisation.ts';
import { zoneChoices } from '../forms/choices.ts';
import { SelectField } from '../forms/fields.tsx';
import { Field, Form, Submit } from '../forms/Form.tsx';
import { useEditForm } from '../forms/use-edit-form.ts';

export const profileValues = (it: OrganisationDetail): z.input<typeof OrganisationProfile> => ({
  name: it.name,
  contact_email: it.contact_email ?? '',
  time_zone: it.time_zone,
});

export function ProfileFields({ zone, isNew }: { zone: string; isNew?: true }): ReactNode {
  return (
    <>
      <Field name="name" label="Name" autoFocus={isNew} />
      <div className="side-by-side">
        <Field name="contact_email" label="Contact e-mail" type="email" />
        <SelectField name="time_zone" label="Time zone" choices={zoneChoices(zone)} />
      </div>
    </>
  );
}

interface Props {
  organisation: OrganisationDetail;
  save: (change: Partial<OrganisationProfile> & { revision: number }) => Promise<unknown>;
  disabledBecause: string | undefined;
}

export function ProfileForm({ organisation, save, disabledBecause }: Props): ReactNode {
  const { revision, time_zone } = organisation;
  const editing = useEditForm({
    schema: OrganisationProfile,
    values: profileValues(organisation),
    revision,
    save,
  });
  return (
    <Form {...editing} disabledBecause={disabledBecause}>
      <ProfileFields zone={time_zone} />
      <Submit text="Save" />
    </Form>
  );
}

import { zodResolver } from '@hookform/resolvers/zod';
import { type ReactNode, useState } from 'react';
import { useForm } from 'react-hook-form';
import { VendorEdit } from '../../src-shared/vendors/calls.ts';
import {
  Assessment,
  ASSESSMENT_NAMES,
  NewVendor,
  type Scorecard,
} from '../../src-shared/vendors/vendor.ts';
import { useWrite } from '../data/calls.ts';
import { CheckField, SelectField } from '../forms/fields.tsx';
import { Field } from '../forms/Form.tsx';
import { FormDialog } from '../forms/FormDialog.tsx';
import { TwoStepDialog } from './TwoStepDialog.tsx';

export const AssessmentField = (): ReactNode => (
  <SelectField
    name="assessment"
    label="Assessment"
    choices={Assessment.options.map((value) => ({ value, label: ASSESSMENT_NAMES[value] }))}
    help="A continuous one is repeated on the 1st of each month."
  />
);

export const FurtherDomainsField = (): ReactNode => (
  <Field
    name="further_domains"
    label="Further domains"
    help="Optional, with commas between them."
  />
);

const SubsidiaryField = (): ReactNode => (
  <CheckField name="is_subsidiary" label="It is a subsidiary of ours" />
);

export function AddDialog(props: {
  onAdded: (id: string) => void;
  onClose: () => void;
}): ReactNode {
  const { mutateAsync: add } = useWrite('addVendor');
  const form = useForm({
    resolver: zodResolver(NewVendor),
    defaultValues: {
      name: '',
      domain: '',
      further_domains: '',
      assessment: 'continuous',
      is_subsidiary: false,
      emails: '',
    },
  });
  return (
    <TwoStepDialog
      title="Add a vendor"
      action="Add and assess"
      form={form}
      firstFields={['name', 'domain', 'further_domains']}
      onClose={props.onClose}
      onSubmit={async (body) => {
        const { id } = await add({ body });
        props.onClose();
        props.onAdded(id);
      }}
      first={
        <>
          <Field name="name" label="Name" autoComplete="off" autoFocus />
          <Field name="domain" label="Domain" placeholder="vendor.example" />
          <FurtherDomainsField />
          <SubsidiaryField />
        </>
      }
    >
      <AssessmentField />
      <Field
        name="emails"
        label="Contacts"
        autoFocus
        help="Optional: e-mail addresses, with commas between them. Nobody is written to until you invite them."
      />
      <p className="muted">
        Until the vendor consents in its portal, the checks are passive: DNS, certificates and one
        ordinary page visit for each host.
      </p>
    </TwoStepDialog>
  );
}

export function EditDialog({ card, onClose }: { card: Scorecard; onClose: () => void }): ReactNode {
  const { mutateAsync: edit } = useWrite('editVendor');
  const [{ id, name, assessment, is_subsidiary, revision }] = useState(card);
  const form = useForm({
    resolver: zodResolver(VendorEdit),
    defaultValues: { revision, name, assessment, is_subsidiary, further_domains: '' },
  });
  return (
    <FormDialog
      title={`Edit ${name}`}
      action="Save"
      form={form}
      onClose={onClose}
      onSubmit={(body) => edit({ params: { id }, body }).then(onClose)}
    >
      <Field name="name" label="Name" autoFocus />
      <AssessmentField />
      {card.is_comprehensive && <FurtherDomainsField />}
      {card.kind === 'vendor' && <SubsidiaryField />}
    </FormDialog>
  );
}

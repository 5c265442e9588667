import { zodResolver } from '@hookform/resolvers/zod';
import type { ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import { useNavigate } from 'react-router';
import { hasCode } from '../../src-shared/contract/problem.ts';
import { ComprehensiveRequest, PeerRequest } from '../../src-shared/peers/calls.ts';
import { NO_VENDOR_PRODUCT, type Vendor } from '../../src-shared/vendors/vendor.ts';
import { LIST_PATHS } from '../../src-shared/vendors/paths.ts';
import { useCall, useWrite } from '../data/calls.ts';
import { failWith, TRY_AGAIN } from '../data/failures.ts';
import { ActionButton } from '../forms/ActionButton.tsx';
import { SelectField } from '../forms/fields.tsx';
import { Field } from '../forms/Form.tsx';
import { FormDialog } from '../forms/FormDialog.tsx';
import { TwoStepDialog } from '../vendors/TwoStepDialog.tsx';
import { AssessmentField, FurtherDomainsField } from '../vendors/VendorDialogs.tsx';

const TYPES = [
  { value: 'peer', label: 'Peer' },
  { value: 'vendor', label: 'Vendor' },
];

/** The refusal of a duplicate comes in these words already. */
function failToSubmit(error: unknown): never {
  if (hasCode(error, 'duplicate')) throw error;
  return failWith('Unable to submit the request', TRY_AGAIN)(error);
}

export function RequestDialog(props: {
  onAdded?: (id: string) => void;
  onClose: () => void;
}): ReactNode {
  const navigate = useNavigate();
  const { mutateAsync: request } = useWrite('requestAnalysis');
  const form = useForm({
    resolver: zodResolver(PeerRequest),
    defaultValues: { name: '', website_url: '', type: 'peer' },
  });
  return (
    <FormDialog
      title="Request analysis"
      action="Submit"
      form={form}
      onClose={props.onClose}
      onSubmit={async (body) => {
        const { id, kind } = await request({ body }).catch(failToSubmit);
        props.onClose();
        if (kind === 'peer') props.onAdded?.(id);
        else await navigate(`${LIST_PATHS.vendor}?open=${id}`);
      }}
    >
      <Field name="name" label="Organisation name" autoComplete="off" autoFocus />
      <Field name="website_url" label="Website URL" placeholder="https://peer.example" />
      <SelectField
        name="type"
        label="Type"
        choices={TYPES}
        help="It is checked now and then monthly: its DNS, its certificate and one ordinary page visit."
      />
    </FormDialog>
  );
}

export function ComprehensiveButton(props: {
  peer: Vendor;
  whyNot: string | undefined;
}): ReactNode {
  const isUnlicensed = useCall('getVendorUsage', {}).data?.vendor.quota === 0;
  return (
    <ActionButton
      variant="outlined"
      icon="search-around"
      text="Comprehensive scan…"
      disabledBecause={isUnlicensed ? NO_VENDOR_PRODUCT : props.whyNot}
    >
      {(onClose) => <ComprehensiveDialog peer={props.peer} onClose={onClose} />}
    </ActionButton>
  );
}

function ComprehensiveDialog({ peer, onClose }: { peer: Vendor; onClose: () => void }): ReactNode {
  const { mutateAsync: request } = useWrite('requestComprehensiveScan');
  const form = useForm({
    resolver: zodResolver(ComprehensiveRequest),
    defaultValues: {
      further_domains: '',
      assessment: peer.assessment,
      contact_email: '',
      designation: '',
    },
  });
  return (
    <TwoStepDialog
      title="Request comprehensive scan"
      action="Submit"
      form={form}
      firstFields={['further_domains', 'assessment']}
      onClose={onClose}
      onSubmit={(body) => request({ params: { id: peer.id }, body }).then(onClose, failToSubmit)}
      first={
        <>
          <p>
            {peer.name} is then scanned as a vendor is, with every name found under its domains. It
            takes a place in the vendor quota.
          </p>
          <FurtherDomainsField />
          <AssessmentField />
        </>
      }
    >
      <p>
        Ports and APIs stay unknown unless someone there consents to active checks. If you know whom
        to ask, name them here, and invite them under Contacts.
      </p>
      <Field
        name="contact_email"
        label="Contact's e-mail"
        type="email"
        autoFocus
        help="Optional."
      />
      <Field name="designation" label="Designation" />
    </TwoStepDialog>
  );
}

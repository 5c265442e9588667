import { type ReactNode, useState } from 'react';
import { useForm } from 'react-hook-form';
import { type Asset, PortFlag } from '../../src-shared/assets/asset.ts';
import type { AssetEdit } from '../../src-shared/assets/calls.ts';
import { providerStaff } from '../../src-shared/contract/permissions.ts';
import { displayEvidence } from '../../src-shared/text/evidence.ts';
import { useCall, useWrite } from '../data/calls.ts';
import { CheckField, SelectField } from '../forms/fields.tsx';
import { FormDialog } from '../forms/FormDialog.tsx';
import { useWhyNot } from '../session/current.ts';
import {
  chosenModules,
  CredentialFields,
  credentialsOf,
  DetailFields,
  NO_CREDENTIALS,
} from './asset-fields.tsx';
import { CREDENTIAL_FIELDS, showUnder } from './field-errors.ts';

interface Props {
  asset: Asset;
  onClose: () => void;
}

export function EditDialog({ asset, onClose }: Props): ReactNode {
  const [{ id, kind, revision, ...opened }] = useState(asset);
  const whyNotProvider = useWhyNot(providerStaff);
  const partners = useCall('summariseAssets', {}).data?.partners ?? [];
  const edit = useWrite('editAsset');
  const before = {
    name: opened.name ?? '',
    vip: opened.vip,
    modules: opened.modules,
    port_flag: opened.port_flag ?? '',
    billable: opened.billable,
    partner_id: opened.monitored_by?.id ?? '',
  };
  const form = useForm({ defaultValues: before });

  /** Only what was changed is sent, so that it cannot clash with someone's edit of the rest. */
  function save(typed: typeof before): Promise<void> {
    const changed = (field: keyof typeof before): boolean =>
      String(typed[field]) !== String(before[field]);
    const body: AssetEdit = { revision };
    if (changed('name')) body.name = typed.name;
    if (changed('vip')) body.vip = typed.vip;
    if (changed('vip') || changed('modules')) body.modules = chosenModules(typed);
    if (changed('port_flag')) body.port_flag = PortFlag.safeParse(typed.port_flag).data ?? null;
    if (changed('billable')) body.billable = typed.billable;
    if (changed('partner_id')) body.partner_id = typed.partner_id || null;
    return edit
      .mutateAsync({ params: { id }, body })
      .then(onClose, showUnder(form, { name: 'name' }));
  }

  return (
    <FormDialog
      title={`Edit ${displayEvidence(opened.value)}`}
      action="Save"
      form={form}
      onSubmit={save}
      onClose={onClose}
    >
      <DetailFields kind={kind} />
      <fieldset className="form-fields" disabled={whyNotProvider !== undefined}>
        <CheckField
          name="billable"
          label="Billable"
          help="Counts towards the quota. The provider sets this."
        />
        {partners.length > 0 && (
          <SelectField
            name="partner_id"
            label="Monitored by"
            help="An asset that a partner monitors cannot be deleted."
            choices={[
              { value: '', label: 'No partner' },
              ...partners.map((it) => ({ value: it.id, label: it.name })),
            ]}
          />
        )}
      </fieldset>
    </FormDialog>
  );
}

export function CredentialsDialog({ asset: { id, platform }, onClose }: Props): ReactNode {
  const run = useWrite('runCloudConnector');
  const form = useForm({ defaultValues: NO_CREDENTIALS });
  return (
    <FormDialog
      title="Replace credentials"
      action="Save and list"
      form={form}
      onClose={onClose}
      onSubmit={(typed) =>
        run
          .mutateAsync({ params: { id }, body: { credentials: credentialsOf(platform, typed) } })
          .then(onClose, showUnder(form, CREDENTIAL_FIELDS))
      }
    >
      <CredentialFields service={platform} />
    </FormDialog>
  );
}

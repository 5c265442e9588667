import { Button } from '@blueprintjs/core';
import { zodResolver } from '@hookform/resolvers/zod';
import { type ReactNode, useState } from 'react';
import { useForm } from 'react-hook-form';
import { READ_ONLY_MESSAGES } from '../../src-shared/access/rights.ts';
import { read } from '../../src-shared/contract/permissions.ts';
import { NewDemoRequest } from '../../src-shared/demos/calls.ts';
import { MODULE_NAMES, type ModuleKey } from '../../src-shared/events/modules.ts';
import { displayName } from '../../src-shared/members/member.ts';
import { useCall, useWrite } from '../data/calls.ts';
import { ChecksField } from '../forms/ChecksField.tsx';
import { TextField } from '../forms/fields.tsx';
import { Field } from '../forms/Form.tsx';
import { FormDialog } from '../forms/FormDialog.tsx';
import { useOrganisation, useSession, useWhyNot } from '../session/current.ts';
import { toast } from '../shell/toasts.ts';

const COLLEAGUES_OFFERED = 50;

export function RequestDemo({ module, small }: { module: ModuleKey; small?: true }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const isAuditor = useOrganisation().role.name === 'audit';
  const whyNot =
    useWhyNot(read('organisation')) ?? (isAuditor ? READ_ONLY_MESSAGES.auditor : undefined);
  return (
    <span title={whyNot}>
      <Button
        {...(small ? { size: 'small', variant: 'minimal' } : { intent: 'primary' })}
        text="Request a demo"
        disabled={whyNot !== undefined}
        onClick={() => setOpen(true)}
      />
      {isOpen && <DemoDialog module={module} onClose={() => setOpen(false)} />}
    </span>
  );
}

function DemoDialog({ module, onClose }: { module: ModuleKey; onClose: () => void }): ReactNode {
  const params = { org_id: useOrganisation().org_id };
  const { user } = useSession();
  const members = useCall('listMembers', {
    params,
    query: { active: true, limit: COLLEAGUES_OFFERED },
  });
  const colleagues = (members.data?.items ?? [])
    .filter(({ id }) => id !== user.id)
    .map((member) => ({ value: member.id, label: displayName(member) }));
  const request = useWrite('requestDemo');
  const form = useForm({
    resolver: zodResolver(NewDemoRequest),
    defaultValues: { menu_key: module, uuids: [], other_emails: '', comment: '' },
  });
  async function send(body: NewDemoRequest): Promise<void> {
    await request.mutateAsync({ params, body });
    toast('success', 'Your provider has the request, and will write to you');
    onClose();
  }
  return (
    <FormDialog
      title={`Request a demo of ${MODULE_NAMES[module]}`}
      action="Send request"
      {...{ form, onClose }}
      onSubmit={send}
    >
      {colleagues.length > 0 && (
        <ChecksField name="uuids" label="Colleagues to attend" choices={colleagues} />
      )}
      <Field
        name="other_emails"
        label="Other people to attend"
        help="E-mail addresses, with commas between."
      />
      <TextField name="comment" label="What would you like to see?" rows={3} />
    </FormDialog>
  );
}

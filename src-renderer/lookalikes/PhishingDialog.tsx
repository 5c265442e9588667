import { Callout } from '@blueprintjs/core';
import { zodResolver } from '@hookform/resolvers/zod';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useEffect } from 'react';
import { useForm } from 'react-hook-form';
import { useNavigate } from 'react-router';
import { write } from '../../src-shared/contract/permissions.ts';
import { MOST_LIST_BYTES, PhishingReport } from '../../src-shared/lookalikes/calls.ts';
import { displayEvidence } from '../../src-shared/text/evidence.ts';
import { useWrite } from '../data/calls.ts';
import { CheckField, SelectField, TextField } from '../forms/fields.tsx';
import { Field } from '../forms/Form.tsx';
import { FormDialog } from '../forms/FormDialog.tsx';
import { useOrganisation, useWhyNot } from '../session/current.ts';
import { toast } from '../shell/toasts.ts';
import { FileChoice } from '../forms/FileChoice.tsx';
import { bytesOf } from '../takedowns/files.ts';
import { useWhyNotReport } from './Reporting.tsx';

interface Props {
  mail: File | undefined;
  onMail: (mail: File | undefined) => void;
  onClose: () => void;
}

export function PhishingDialog({ mail, onMail, onClose }: Props): ReactNode {
  const navigate = useNavigate();
  const { organization } = useOrganisation();
  const { mutateAsync: readMail } = useWrite('readReportedMail');
  const { mutateAsync: report } = useWrite('reportPhishing');
  const mayTakeDown = !useWhyNot(write('takedowns'));
  const form = useForm({
    resolver: zodResolver(PhishingReport),
    defaultValues: { url: '', context: '', takes_down: mayTakeDown },
  });
  const { mutate, data, error } = useMutation({
    mutationFn: async (file: File) => readMail({ body: await bytesOf(file, MOST_LIST_BYTES) }),
    onSuccess: ({ urls: [url = ''], context }) => form.reset({ ...form.getValues(), url, context }),
  });
  useEffect(() => mail && mutate(mail), [mail, mutate]);
  const links = data?.urls.map((value) => ({ value, label: displayEvidence(value) })) ?? [];
  const trouble =
    error?.message ??
    (data && links.length === 0 && 'This mail links to no other site than yours.');
  return (
    <FormDialog
      title={`Report phishing against ${organization.name}`}
      action="Report"
      form={form}
      disabledBecause={useWhyNotReport()}
      onClose={onClose}
      onSubmit={async (body) => {
        const { event_id, takedown_id, message } = await report({ body });
        toast(body.takes_down && !takedown_id ? 'warning' : 'success', message);
        onClose();
        void navigate(takedown_id ? `/takedowns?open=${takedown_id}` : `/events?open=${event_id}`);
      }}
    >
      {trouble && (
        <Callout className="form-error" intent="warning" compact role="alert">
          {trouble}
        </Callout>
      )}
      {links.length > 0 ? (
        <SelectField name="url" label="Link in the mail" choices={links} />
      ) : (
        <Field name="url" label="URL" placeholder="hxxps://fake[.]example/login" autoFocus />
      )}
      <FileChoice label="Or the reported mail (.eml)" accept=".eml" file={mail} onChoose={onMail} />
      <TextField name="context" label="How it was reported" rows={4} />
      {mayTakeDown && (
        <CheckField
          name="takes_down"
          label="Request its takedown"
          help={
            'Picket keeps the evidence, finds the contacts and drafts the notices. ' +
            'Nothing is sent until you approve it.'
          }
        />
      )}
    </FormDialog>
  );
}

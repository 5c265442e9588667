import { type ReactNode, useState } from 'react';
import { useForm } from 'react-hook-form';
import { MOST_LIST_BYTES } from '../../src-shared/lookalikes/calls.ts';
import { count } from '../../src-shared/text/count.ts';
import { useWrite } from '../data/calls.ts';
import { FormDialog } from '../forms/FormDialog.tsx';
import { useOrganisation } from '../session/current.ts';
import { toast } from '../shell/toasts.ts';
import { FileChoice } from '../forms/FileChoice.tsx';
import { bytesOf } from '../takedowns/files.ts';

export function ListDialog(props: { onChecked: () => void; onClose: () => void }): ReactNode {
  const { organization } = useOrganisation();
  const { mutateAsync: check } = useWrite('checkHostList');
  const [file, setFile] = useState<File>();
  const form = useForm();
  async function submit(): Promise<void> {
    const { read, unreadable, raised, waiting } = await check({
      body: await bytesOf(file, MOST_LIST_BYTES),
    });
    const skipped = unreadable > 0 ? ` ${count(unreadable, 'line')} named no host.` : '';
    toast(
      'success',
      `${count(read, 'host')} read: ${count(raised, 'new event')}, ${waiting} to review.${skipped}`,
    );
    props.onClose();
    if (raised + waiting > 0) props.onChecked();
  }
  return (
    <FormDialog
      title={`Check a list for ${organization.name}`}
      action="Check"
      form={form}
      onClose={props.onClose}
      onSubmit={submit}
    >
      <p>
        A host or a URL a line, such as a day's new domains. Only those that resemble you are kept
        and looked up.
      </p>
      <FileChoice
        label="A text or CSV file"
        accept=".txt,.csv,.tsv,.gz"
        file={file}
        onChoose={setFile}
      />
    </FormDialog>
  );
}

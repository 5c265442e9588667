import { AnchorButton } from '@blueprintjs/core';
import { type ReactNode, useState } from 'react';
import { VALIDATION_FILE_BYTES, validationFileTooLarge } from '../../src-shared/bulk/bulk.ts';
import { COMMANDS } from '../../src-shared/commands/registry.ts';
import { write } from '../../src-shared/contract/permissions.ts';
import { useCommand } from '../commands/dispatch.ts';
import { writeOnce } from '../data/calls.ts';
import { failUpload } from '../data/failures.ts';
import { useOrganisation, useWhyNot } from '../session/current.ts';
import { useRun } from './runs.ts';
import { laterDialog } from '../shell/later.tsx';

const TableUpload = laterDialog((parts) => parts.TableUpload);

export function ValidationUpload(): ReactNode {
  const whyNot = useWhyNot(write('incidents'));
  const [isOpen, setOpen] = useState(false);
  const { label } = COMMANDS.uploadValidations;
  useCommand('uploadValidations', () => setOpen(true), !whyNot);
  return (
    <>
      <AnchorButton
        variant="minimal"
        size="small"
        icon="th-derived"
        aria-label={label}
        title={whyNot ?? label}
        disabled={Boolean(whyNot)}
        onClick={() => setOpen(true)}
      />
      {isOpen && <UploadDialog onClose={() => setOpen(false)} />}
    </>
  );
}

function UploadDialog({ onClose }: { onClose: () => void }): ReactNode {
  const {
    org_id,
    organization: { name },
  } = useOrganisation();
  const [, setRun] = useRun('incidents');
  async function upload(body: Uint8Array<ArrayBuffer>): Promise<void> {
    const edit = await writeOnce(org_id, 'uploadValidations', { body }).catch(failUpload);
    setRun({ isUndo: false, parts: [{ org_id, name, total: edit.total, edit }] });
  }
  return (
    <TableUpload
      title={`Set validations in ${name}`}
      label="File of validations"
      action="Apply"
      example={'Incident,Validation\nINC-12,Successful\nINC-15,Unsuccessful'}
      mostBytes={VALIDATION_FILE_BYTES}
      tooLarge={validationFileTooLarge}
      upload={upload}
      onUploaded={onClose}
      onClose={onClose}
    >
      Choose a CSV or Excel file with these two columns; others are ignored. A validation is
      Pending, Successful or Unsuccessful. You get a result for each line, and can undo it.
    </TableUpload>
  );
}

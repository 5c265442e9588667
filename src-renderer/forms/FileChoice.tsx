import { FileInput, FormGroup } from '@blueprintjs/core';
import type { ReactNode } from 'react';

interface Props {
  label: string;
  accept: string;
  file: File | undefined;
  onChoose: (file: File | undefined) => void;
}

export const FileChoice = ({ label, accept, file, onChoose }: Props): ReactNode => (
  <FormGroup label={label}>
    <FileInput
      fill
      text={file?.name ?? 'Choose a file…'}
      hasSelection={Boolean(file)}
      inputProps={{ 'aria-label': label, accept }}
      onInputChange={({ currentTarget }) => onChoose(currentTarget.files?.[0])}
    />
  </FormGroup>
);

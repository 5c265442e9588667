import './takedowns.css';
import { Button, NonIdealState } from '@blueprintjs/core';
import { zodResolver } from '@hookform/resolvers/zod';
import { type ReactElement, type ReactNode, useState } from 'react';
import { useForm } from 'react-hook-form';
import { write } from '../../src-shared/contract/permissions.ts';
import {
  type Certificate,
  CertificateFields,
  DOCUMENT_TYPE_NAMES,
  DocumentType,
  MARK_CATEGORY_NAMES,
  MarkCategory,
} from '../../src-shared/takedowns/certificate.ts';
import { useCall, useWrite } from '../data/calls.ts';
import { ActionButton } from '../forms/ActionButton.tsx';
import { Confirm } from '../forms/Confirm.tsx';
import { SelectField } from '../forms/fields.tsx';
import { Field } from '../forms/Form.tsx';
import { FormDialog } from '../forms/FormDialog.tsx';
import { Mark } from '../forms/Mark.tsx';
import { useOrganisation, useWhyNot } from '../session/current.ts';
import { Lines } from '../shell/Lines.tsx';
import { NotLoaded, PageTitle } from '../shell/States.tsx';
import { FileChoice } from '../forms/FileChoice.tsx';
import { bytesOf, DOCUMENTS, download } from './files.ts';

const HEADINGS = ['Document', 'Type', 'Registration', 'Owner', 'Expiry'];
const TYPES = DocumentType.options.map((value) => ({ value, label: DOCUMENT_TYPE_NAMES[value] }));
const CATEGORIES = MarkCategory.options.map((value) => ({
  value,
  label: MARK_CATEGORY_NAMES[value],
}));
const STATES = {
  valid: { tone: 'good', word: 'Valid until' },
  expiring: { tone: 'warning', word: 'Expires' },
  expired: { tone: 'bad', word: 'Expired' },
} as const;

export function CertificatesPage(): ReactNode {
  const query = useCall('listCertificates', {});
  const whyNot = useWhyNot(write('takedowns'));
  const items = query.data?.items;
  const add = (text: string): ReactElement => (
    <ActionButton intent="primary" icon="plus" text={text} disabledBecause={whyNot}>
      {(onClose) => <CertificateDialog onClose={onClose} />}
    </ActionButton>
  );
  return (
    <div className="start-page takedown-page">
      <PageTitle>Certificates</PageTitle>
      <div className="row spread">
        <h1>Certificates</h1>
        {add('Add a certificate…')}
      </div>
      {!items && <NotLoaded query={query} what="certificates" verb="fetch" />}
      {items?.length === 0 && (
        <NonIdealState
          icon="endorsed"
          title="No certificates yet"
          description={
            'A trademark claim needs the trademark certificate, ' +
            'and a letter of authorisation if you act for its owner. Notices then carry them.'
          }
          action={add('Add the first…')}
        />
      )}
      {items && items.length > 0 && (
        <Lines headings={HEADINGS}>
          {items.map((it) => (
            <Line key={it.id} certificate={it} whyNot={whyNot} />
          ))}
        </Lines>
      )}
    </div>
  );
}

function Line({
  certificate,
  whyNot,
}: {
  certificate: Certificate;
  whyNot: string | undefined;
}): ReactNode {
  const { org_id } = useOrganisation();
  const { mutateAsync: remove } = useWrite('removeCertificate');
  const {
    id,
    document_name: name,
    registration_number,
    registration_class,
    expiry_date,
    state,
  } = certificate;
  const look = { variant: 'minimal', disabledBecause: whyNot } as const;
  return (
    <tr>
      <th scope="row">{name}</th>
      <td>
        {DOCUMENT_TYPE_NAMES[certificate.document_type]}
        {certificate.category && (
          <span className="muted"> · {MARK_CATEGORY_NAMES[certificate.category]}</span>
        )}
      </td>
      <td>
        {[registration_number, registration_class && `class ${registration_class}`]
          .filter(Boolean)
          .join(', ')}
      </td>
      <td>{certificate.trademark_owner}</td>
      <td className="whole">
        {expiry_date ? (
          <Mark tone={STATES[state].tone} text={`${STATES[state].word} ${expiry_date}`} />
        ) : (
          'None'
        )}
      </td>
      <td className="actions whole">
        <Button
          variant="minimal"
          size="small"
          icon="download"
          aria-label={`Download ${name}`}
          onClick={() => download(org_id, { of: 'certificate', id })}
        />
        <ActionButton {...look} icon="edit" aria-label={`Edit ${name}`}>
          {(onClose) => <CertificateDialog certificate={certificate} onClose={onClose} />}
        </ActionButton>
        <ActionButton {...look} icon="trash" aria-label={`Delete ${name}`}>
          {(onClose) => (
            <Confirm action="Delete" onClose={onClose} onConfirm={() => remove({ params: { id } })}>
              Delete “{name}” and its file?
            </Confirm>
          )}
        </ActionButton>
      </td>
    </tr>
  );
}

function CertificateDialog({
  certificate,
  onClose,
}: {
  certificate?: Certificate;
  onClose: () => void;
}): ReactNode {
  const { organization } = useOrganisation();
  const { mutateAsync: add } = useWrite('addCertificate');
  const { mutateAsync: edit } = useWrite('editCertificate');
  const [file, setFile] = useState<File>();
  const blank = {
    document_name: '',
    document_type: 'trademark-certificate',
    category: 'wordmark',
  } as const;
  const form = useForm({
    resolver: zodResolver(CertificateFields),
    defaultValues: certificate ? CertificateFields.parse(certificate) : blank,
  });
  return (
    <FormDialog
      title={`${certificate ? 'Edit' : 'Add'} a certificate of ${organization.name}`}
      action="Save"
      form={form}
      onClose={onClose}
      onSubmit={async (fields) => {
        if (certificate) await edit({ params: { id: certificate.id }, body: fields });
        else
          await add({
            body: await bytesOf(file),
            query: { ...fields, expiry_date: fields.expiry_date ?? '', name: file?.name ?? '' },
          });
        onClose();
      }}
    >
      {!certificate && (
        <FileChoice
          label="A PDF or an image, up to 10 MB"
          accept={DOCUMENTS}
          file={file}
          onChoose={setFile}
        />
      )}
      <Field name="document_name" label="Document name" />
      <div className="side-by-side">
        <SelectField name="document_type" label="Document type" choices={TYPES} />
        <SelectField name="category" label="Category" choices={CATEGORIES} />
      </div>
      <div className="side-by-side">
        <Field name="registration_number" label="Registration number" />
        <Field name="registration_class" label="Registration class" />
      </div>
      <div className="side-by-side">
        <Field name="trademark_owner" label="Trademark owner" />
        <Field name="expiry_date" label="Expiry date" type="date" />
      </div>
      <Field name="trademark_address" label="Trademark address" />
    </FormDialog>
  );
}

import { FileInput, FormGroup, ProgressBar } from '@blueprintjs/core';
import { type ReactNode, useState } from 'react';
import { useForm, useWatch } from 'react-hook-form';
import { type Asset, PortFlag } from '../../src-shared/assets/asset.ts';
import {
  ASSET_KINDS,
  AssetKind,
  HOST_KINDS,
  PACKAGE_BYTES,
  PACKAGE_TOO_LARGE,
  type Platform,
  PLATFORM_NAMES,
  WATCHWORD_MODULES,
} from '../../src-shared/assets/kinds.ts';
import { invalidField, Refusal } from '../../src-shared/contract/problem.ts';
import { uploadFile } from '../../src-shared/imports/upload.ts';
import { PICTURE_BYTES, PICTURE_TOO_LARGE } from '../../src-shared/pictures/calls.ts';
import { count } from '../../src-shared/text/count.ts';
import { apiFor, writeOnce } from '../data/calls.ts';
import { failUpload, failWith, TRY_AGAIN } from '../data/failures.ts';
import { SelectField } from '../forms/fields.tsx';
import { Field } from '../forms/Form.tsx';
import { FormDialog } from '../forms/FormDialog.tsx';
import type { Choice } from '../forms/Picker.tsx';
import { useOrganisation } from '../session/current.ts';
import { toast } from '../shell/toasts.ts';
import {
  chosenModules,
  CredentialFields,
  credentialsOf,
  DetailFields,
  NO_CREDENTIALS,
} from './asset-fields.tsx';
import { CREDENTIAL_FIELDS, showUnder } from './field-errors.ts';

const platforms = (...values: Platform[]): Choice<string>[] =>
  values.map((value) => ({ value, label: PLATFORM_NAMES[value] }));

interface WantedFile {
  label: string;
  accept: string;
  most: number;
  tooLarge: string;
  fail: (error: unknown) => never;
}

const FILES: Partial<Record<AssetKind, WantedFile>> = {
  logo: {
    label: 'Picture',
    accept: '.png,.jpg,.jpeg',
    most: PICTURE_BYTES,
    tooLarge: PICTURE_TOO_LARGE,
    fail: failWith('Failed to upload the image', TRY_AGAIN),
  },
  'mobile-app': {
    label: 'Package file',
    accept: '.apk,.aab,.ipa',
    most: PACKAGE_BYTES,
    tooLarge: PACKAGE_TOO_LARGE,
    fail: failUpload,
  },
};

/** Domains, subdomains and addresses are one choice, because the value tells them apart. */
const HOST = 'Domain, subdomain or IP address';
const BLANK = {
  ...NO_CREDENTIALS,
  value: '',
  name: '',
  port_flag: '',
  vip: false,
  modules: WATCHWORD_MODULES,
  platform: 'android',
  service: 'route53',
};
type Typed = typeof BLANK & { kind: string };

const isAboutFile = (error: unknown): boolean =>
  error instanceof Refusal &&
  (error.problem.code === 'too_large' || 'file' in error.problem.fields);

function tellOf({ value, kind, state, events }: Asset): void {
  const matches =
    kind === 'logo' || kind === 'cloud-connector' ? '' : ` It matches ${count(events, 'event')}.`;
  toast(
    'success',
    `Added ${value}.${state === 'pending' ? ' It awaits approval by the primary organisation.' : matches}`,
  );
}

export function AddAssetDialog(props: {
  kind: AssetKind | undefined;
  onAdded: () => void;
  onClose: () => void;
}): ReactNode {
  const { org_id, flags } = useOrganisation();
  const offered = AssetKind.options.filter(
    (it) => !HOST_KINDS.includes(it) && (it !== 'cloud-connector' || flags.cloud_connector),
  );
  const form = useForm<Typed>({
    defaultValues: { ...BLANK, kind: offered.find((it) => it === props.kind) ?? '' },
  });
  const [picked, service] = useWatch({ control: form.control, name: ['kind', 'service'] });
  const kind = offered.find((it) => it === picked);
  const listed = HOST_KINDS.find((it) => it === props.kind) ?? 'domain';
  const { example, purpose } = ASSET_KINDS[kind ?? listed];
  const label = kind ? ASSET_KINDS[kind].value : 'Host';
  const wanted = kind && FILES[kind];
  const [file, setFile] = useState<File>();
  const [progress, setProgress] = useState<number>();

  async function sendFile(): Promise<{ upload_id: string; name: string } | undefined> {
    if (!wanted || !file) return undefined;
    if (file.size > wanted.most) wanted.fail(invalidField('file', wanted.tooLarge));
    const sending = uploadFile(apiFor(org_id), file, { onProgress: setProgress }).catch(
      wanted.fail,
    );
    return { name: file.name, upload_id: await sending.finally(() => setProgress(undefined)) };
  }

  async function add(typed: Typed): Promise<Asset> {
    const { value, name, vip } = typed;
    if (kind === 'cloud-connector')
      return writeOnce(org_id, 'addCloudConnector', {
        body: { name: value, credentials: credentialsOf(service, typed) },
      });
    const named = kind === 'logo' ? {} : { name };
    const details = kind === 'watchword' ? { vip, modules: chosenModules(typed) } : named;
    const port_flag = kind === 'port' ? PortFlag.safeParse(typed.port_flag).data : undefined;
    const platform = typed.platform === 'ios' ? 'ios' : 'android';
    return writeOnce(org_id, 'addAsset', {
      body: { kind, value, port_flag, platform, ...details, file: await sendFile() },
    }).catch((error: unknown) => {
      if (kind === 'logo' && file && isAboutFile(error)) wanted?.fail(error);
      throw error;
    });
  }

  async function submit(typed: Typed): Promise<void> {
    try {
      tellOf(await add(typed));
      props.onAdded();
      props.onClose();
    } catch (error) {
      const name = kind === 'cloud-connector' ? 'value' : 'name';
      showUnder(form, { value: 'value', name, ...CREDENTIAL_FIELDS })(error);
    }
  }

  return (
    <FormDialog
      title="Add an asset"
      action="Add"
      form={form}
      onSubmit={submit}
      onClose={props.onClose}
    >
      <SelectField
        name="kind"
        label="Kind"
        help={purpose}
        choices={[
          { value: '', label: HOST },
          ...offered.map((value) => ({ value, label: ASSET_KINDS[value].name })),
        ]}
      />
      <Field name="value" label={label} placeholder={example} autoComplete="off" autoFocus />
      <DetailFields kind={kind} />
      {kind === 'mobile-app' && (
        <SelectField name="platform" label="Platform" choices={platforms('android', 'ios')} />
      )}
      {kind === 'cloud-connector' && (
        <>
          <SelectField
            name="service"
            label="Service"
            choices={platforms('route53', 'cloudflare')}
          />
          <CredentialFields service={service} />
        </>
      )}
      {wanted && (
        <FormGroup label={wanted.label}>
          <FileInput
            fill
            text={file?.name ?? `Choose a file: ${wanted.accept.replaceAll(',', ', ')}`}
            hasSelection={Boolean(file)}
            inputProps={{ 'aria-label': wanted.label, accept: wanted.accept }}
            onInputChange={({ currentTarget }) => setFile(currentTarget.files?.[0])}
          />
          {progress !== undefined && (
            <ProgressBar aria-label="Upload" intent="primary" value={progress} />
          )}
        </FormGroup>
      )}
    </FormDialog>
  );
}

import { zodResolver } from '@hookform/resolvers/zod';
import { Fragment, type ReactNode, useState } from 'react';
import { useForm, useWatch } from 'react-hook-form';
import { z } from 'zod';
import { ROLES } from '../../src-shared/members/roles.ts';
import { JoiningRole, type Sso, SsoSettings } from '../../src-shared/sign-in/sso.ts';
import { count } from '../../src-shared/text/count.ts';
import { useWrite } from '../data/calls.ts';
import { Copyable } from '../forms/Copyable.tsx';
import { SelectField, TextField } from '../forms/fields.tsx';
import { Field, Form, Submit } from '../forms/Form.tsx';
import { useOrganisation } from '../session/current.ts';
import { Facts } from '../shell/Facts.tsx';
import { toast } from '../shell/toasts.ts';
import { Notice } from './Notice.tsx';

const PROTOCOLS = [
  { value: 'oidc', label: 'OpenID Connect' },
  { value: 'saml', label: 'SAML 2.0' },
];
const NEWCOMERS = [
  { value: '', label: 'Need an invitation' },
  ...JoiningRole.options.map((value) => ({ value, label: `Join as ${ROLES[value].label}` })),
];

const Typed = z
  .record(z.string(), z.string())
  .transform((typed): unknown => ({
    ...typed,
    default_role: typed.default_role || null,
    client_secret: typed.client_secret || undefined,
  }))
  .pipe(SsoSettings);

interface Props {
  sso: Sso;
  whyNot: string | undefined;
  /** The way out, beside the button. */
  children?: ReactNode;
  onSaved: () => void;
}

export function SsoForm({ sso, whyNot, children, onSaved }: Props): ReactNode {
  const { org_id } = useOrganisation();
  const save = useWrite('saveSso');
  // The revision is the one that the fields were filled from, so that another's change is noticed.
  const [saved] = useState(sso.configuration);
  const form = useForm({
    resolver: zodResolver(Typed),
    defaultValues: {
      protocol: saved?.protocol ?? 'oidc',
      name: saved?.name ?? '',
      issuer: saved?.issuer ?? '',
      client_id: saved?.client_id ?? '',
      client_secret: '',
      sign_in_url: saved?.sign_in_url ?? '',
      certificate: saved?.certificate ?? '',
      default_role: saved?.default_role ?? '',
    },
  });
  const isSaml = useWatch({ control: form.control, name: 'protocol' }) === 'saml';

  async function submit(settings: SsoSettings): Promise<void> {
    await save.mutateAsync({
      params: { org_id },
      body: { settings, revision: saved?.revision ?? null },
    });
    toast('success', 'Single sign-on was saved');
    onSaved();
  }

  return (
    <Form form={form} disabledBecause={whyNot} onSubmit={submit}>
      {saved && saved.identities > 0 && (
        <Notice intent="warning">
          Linked: {count(saved.identities, 'account')}. Another issuer unlinks them all. Another
          certificate or client ID unlinks those who also belong elsewhere or hold more rights than
          you.
        </Notice>
      )}
      <div className="side-by-side">
        <SelectField name="protocol" label="Protocol" choices={PROTOCOLS} />
        <Field
          name="name"
          label="Sign-in name"
          placeholder="acme"
          help="What people type on the login page."
        />
      </div>
      <div className="service-provider">
        <ServiceProvider sso={sso} isSaml={isSaml} />
      </div>
      {isSaml ? (
        <Fragment key="saml">
          <Field name="issuer" label="The provider's entity ID" />
          <Field
            name="sign_in_url"
            label="Its sign-in address"
            placeholder="https://login.acme.example/saml"
            help="For the HTTP-Redirect binding."
          />
          <TextField
            name="certificate"
            label="Its signing certificate"
            rows={4}
            className="mono"
            help="PEM or Base64. Paste two while one replaces the other."
          />
        </Fragment>
      ) : (
        <Fragment key="oidc">
          <Field name="issuer" label="Issuer" placeholder="https://login.acme.example" />
          <div className="side-by-side">
            <Field name="client_id" label="Client ID" autoComplete="off" />
            <Field
              name="client_secret"
              label="Client secret"
              type="password"
              autoComplete="new-password"
              help={
                saved?.has_client_secret
                  ? 'Left empty, it stays, unless the issuer changes.'
                  : 'Empty for a public client.'
              }
            />
          </div>
        </Fragment>
      )}
      <SelectField
        name="default_role"
        label="Newcomers from an approved domain"
        choices={NEWCOMERS}
      />
      <Submit text="Save single sign-on">{children}</Submit>
    </Form>
  );
}

/** What the identity provider must be told of Picket. */
function ServiceProvider({ sso, isSaml }: { sso: Sso; isSaml: boolean }): ReactNode {
  const callback = <Copyable value={sso.callback_url} what="the callback address" />;
  return (
    <>
      <div>Give {isSaml ? 'these' : 'this'} to your identity provider</div>
      <Facts
        facts={[
          [isSaml ? 'ACS URL' : 'Redirect URI', callback],
          ['Entity ID', isSaml && <Copyable key="id" value={sso.entity_id} what="the audience" />],
          [
            'Metadata',
            isSaml && (
              <Copyable key="metadata" value={sso.metadata_url} what="the metadata address" />
            ),
          ],
        ]}
      />
    </>
  );
}

import './sign-in.css';
import { Button, Tag } from '@blueprintjs/core';
import { type ReactNode, useState } from 'react';
import { hasCode } from '../../src-shared/contract/problem.ts';
import type { AccountSecurity } from '../../src-shared/sign-in/account.ts';
import { describeHistory } from '../../src-shared/sign-in/passwords.ts';
import { apiFor, useCall, useWrite } from '../data/calls.ts';
import { Confirm } from '../forms/Confirm.tsx';
import { bridge } from '../host/bridge.ts';
import { useSession } from '../session/current.ts';
import { Section, Sheet } from '../settings/Sheet.tsx';
import { NotLoaded } from '../shell/States.tsx';
import { Time } from '../shell/Time.tsx';
import { toastError } from '../shell/toasts.ts';
import { ChangePasswordForm, type PasswordChange } from './ChangePasswordForm.tsx';
import { Notice } from './Notice.tsx';
import { SecondFactorSection } from './SecondFactorSection.tsx';
import { TripButton } from './TripButton.tsx';
import { useUsage } from './use-usage.ts';

export function SecurityPage(): ReactNode {
  const query = useCall('getAccountSecurity', {});
  const { data: security, error } = query;
  return (
    <Sheet title="Security">
      {hasCode(error, 'forbidden') ? (
        <Notice intent="primary">{error.message}</Notice>
      ) : !security ? (
        <NotLoaded query={query} what="your security settings" />
      ) : (
        <>
          {security.has_password ? (
            <>
              <PasswordSection security={security} />
              <SecondFactorSection security={security} />
            </>
          ) : (
            <Notice intent="primary">This account has no password, and so no second factor.</Notice>
          )}
          {security.sso.length > 0 && <IdentitiesSection security={security} />}
          <SessionsSection />
        </>
      )}
    </Sheet>
  );
}

function PasswordSection({ security }: { security: AccountSecurity }): ReactNode {
  const { user } = useSession();
  const { password_changed_at, password_expires_at, policy } = security;

  async function change(body: PasswordChange): Promise<void> {
    await apiFor(undefined)('changePassword', {
      params: { uid: user.id },
      body,
    });
    // The session is over, and this is how the host finds out at once.
    await bridge.invoke('refetchToken', null);
  }

  const about = (
    <>
      Set <Time at={password_changed_at} />
      {password_expires_at && (
        <>
          , and expires <Time at={password_expires_at} />
        </>
      )}
      . A new one cannot repeat {describeHistory(policy)}. Changing it signs you out everywhere.
    </>
  );
  return (
    <Section title="Password" about={about}>
      <ChangePasswordForm action="Change password" onSubmit={change} />
    </Section>
  );
}

function IdentitiesSection({ security }: { security: AccountSecurity }): ReactNode {
  const unlink = useWrite('unlinkSso');
  const [doomed, setDoomed] = useState<AccountSecurity['sso'][number]>();
  return (
    <Section
      title="Single sign-on"
      about="A linked identity opens that organisation and its subgroups, and nothing else of yours."
    >
      <table className="plain-table sign-in-table">
        <tbody>
          {security.sso.map((it) => (
            <tr key={it.org_id}>
              <td>{it.org_name}</td>
              <td>
                {it.linked_at ? (
                  <>
                    Linked <Time at={it.linked_at} />
                  </>
                ) : (
                  'Not linked'
                )}
              </td>
              <td>
                {it.linked_at ? (
                  <Button text="Unlink" onClick={() => setDoomed(it)} />
                ) : (
                  <TripButton text="Link" errand={{ purpose: 'link', org_id: it.org_id }} />
                )}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {doomed && (
        <Confirm
          action="Unlink"
          onConfirm={() => unlink.mutateAsync({ params: { id: doomed.org_id } })}
          onClose={() => setDoomed(undefined)}
        >
          Unlink your identity at {doomed.org_name}? The sessions that it opened end.
        </Confirm>
      )}
    </Section>
  );
}

function SessionsSection(): ReactNode {
  const query = useUsage('listSessions', {});
  const { mutate } = useWrite('endSession');
  const end = (id: string): void =>
    mutate(
      { params: { id } },
      { onError: (error) => toastError('The session was not ended', error) },
    );
  return (
    <Section title="Sessions" about="Where you are signed in. End any that you do not know.">
      {query.data ? (
        <table className="plain-table sign-in-table">
          <thead>
            <tr>
              <th>Program</th>
              <th>By</th>
              <th>Signed in</th>
              <th>Active</th>
              <th>
                <span className="visually-hidden">Actions</span>
              </th>
            </tr>
          </thead>
          <tbody>
            {query.data.items.map((it) => (
              <tr key={it.id}>
                <td>{it.client ?? 'Picket'}</td>
                <td className="whole">{it.method === 'sso' ? 'Single sign-on' : 'Password'}</td>
                <td className="whole">
                  <Time at={it.created_at} />
                </td>
                <td className="whole">{it.is_current ? 'now' : <Time at={it.last_active_at} />}</td>
                <td>
                  {it.is_current ? (
                    <Tag minimal>This one</Tag>
                  ) : (
                    <Button size="small" text="End" onClick={() => end(it.id)} />
                  )}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      ) : (
        <NotLoaded query={query} what="your sessions" lines={2} />
      )}
    </Section>
  );
}

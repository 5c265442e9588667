import { Button, Dialog, DialogBody } from '@blueprintjs/core';
import { zodResolver } from '@hookform/resolvers/zod';
import { type ReactNode, useState } from 'react';
import { useForm } from 'react-hook-form';
import { renderSVG } from 'uqr';
import type { Reply } from '../../src-shared/contract/calls.ts';
import type { AccountSecurity } from '../../src-shared/sign-in/account.ts';
import { type FactorKind, secondFactorCalls } from '../../src-shared/sign-in/second-factor.ts';
import { count } from '../../src-shared/text/count.ts';
import { apiFor } from '../data/calls.ts';
import { Copyable } from '../forms/Copyable.tsx';
import { Field } from '../forms/Form.tsx';
import { DialogForm } from '../forms/FormDialog.tsx';
import { useSession } from '../session/current.ts';
import { Section } from '../settings/Sheet.tsx';
import { copyText } from '../shell/toasts.ts';
import { Notice } from './Notice.tsx';

type Errand = FactorKind | 'renew' | 'remove';
type Authenticator = Reply<'beginSecondFactor'>['authenticator'];

const TITLES: Record<Errand, string> = {
  totp: 'Set up an authenticator app',
  email: 'Set up e-mailed codes',
  renew: 'Replace your recovery codes',
  remove: 'Turn two-factor authentication off',
};

export function SecondFactorSection({ security }: { security: AccountSecurity }): ReactNode {
  const { second_factor, recovery_codes_left, can_mail } = security;
  const [errand, setErrand] = useState<Errand>();
  return (
    <Section
      title="Two-factor authentication"
      about="A code after your password, each time that you sign in with it."
    >
      <p>
        {second_factor
          ? `On, by ${second_factor === 'totp' ? 'an authenticator app' : 'e-mail'}. ` +
            `You have ${count(recovery_codes_left, 'recovery code')} left.`
          : 'Off.'}
      </p>
      {second_factor ? (
        <div className="row">
          <Button text="New recovery codes" onClick={() => setErrand('renew')} />
          <Button text="Turn off" onClick={() => setErrand('remove')} />
        </div>
      ) : (
        <div className="row">
          <Button
            icon="mobile-phone"
            text="Use an authenticator app"
            onClick={() => setErrand('totp')}
          />
          <Button
            icon="envelope"
            text="Use e-mailed codes"
            disabled={!can_mail}
            title={can_mail ? undefined : 'This server has no mail server set up.'}
            onClick={() => setErrand('email')}
          />
        </div>
      )}
      {errand && <FactorDialog errand={errand} onClose={() => setErrand(undefined)} />}
    </Section>
  );
}

function FactorDialog({ errand, onClose }: { errand: Errand; onClose: () => void }): ReactNode {
  const api = apiFor(undefined);
  const [begun, setBegun] = useState<{ authenticator: Authenticator }>();
  const [codes, setCodes] = useState<string[]>();
  const form = useForm({
    resolver: zodResolver(secondFactorCalls.removeSecondFactor.body),
    defaultValues: { password: '' },
  });

  async function proceed(body: { password: string }): Promise<void> {
    if (errand === 'remove') await api('removeSecondFactor', { body }).then(onClose);
    else if (errand === 'renew')
      setCodes((await api('renewRecoveryCodes', { body })).recovery_codes);
    else setBegun(await api('beginSecondFactor', { body: { ...body, kind: errand } }));
  }

  return (
    <Dialog
      isOpen
      title={codes ? 'Your recovery codes' : TITLES[errand]}
      canOutsideClickClose={false}
      canEscapeKeyClose={!codes}
      onClose={onClose}
    >
      {codes ? (
        <DialogBody>
          <RecoveryCodes codes={codes} onDone={onClose} />
        </DialogBody>
      ) : begun ? (
        <FirstCode authenticator={begun.authenticator} onConfirmed={setCodes} onClose={onClose} />
      ) : (
        <DialogForm
          form={form}
          onSubmit={proceed}
          action={errand === 'remove' ? 'Turn off' : 'Continue'}
          onClose={onClose}
        >
          <Field
            name="password"
            label="Your password"
            type="password"
            autoComplete="current-password"
            autoFocus
          />
        </DialogForm>
      )}
    </Dialog>
  );
}

function FirstCode({
  authenticator,
  onConfirmed,
  onClose,
}: {
  authenticator: Authenticator;
  onConfirmed: (codes: string[]) => void;
  onClose: () => void;
}): ReactNode {
  const { user } = useSession();
  const form = useForm({
    resolver: zodResolver(secondFactorCalls.confirmSecondFactor.body),
    defaultValues: { code: '' },
  });
  const confirm = async (body: { code: string }): Promise<void> =>
    onConfirmed((await apiFor(undefined)('confirmSecondFactor', { body })).recovery_codes);
  return (
    <DialogForm form={form} onSubmit={confirm} action="Turn on" onClose={onClose}>
      {authenticator ? (
        <>
          <div className="authenticator">
            <QrCode uri={authenticator.uri} />
            <p>
              Scan this with your authenticator app, or give it the key below. Then enter the code
              that it shows.
            </p>
          </div>
          <div className="check-field">
            <Copyable value={authenticator.key} what="the key" />
          </div>
        </>
      ) : (
        <p>A code was sent to {user.email}.</p>
      )}
      <Field
        name="code"
        label="Verification code"
        inputMode="numeric"
        autoComplete="one-time-code"
        autoFocus
      />
    </DialogForm>
  );
}

function drawn(uri: string): string | null {
  try {
    return `data:image/svg+xml,${encodeURIComponent(renderSVG(uri, { border: 4 }))}`;
  } catch {
    return null;
  }
}

function QrCode({ uri }: { uri: string }): ReactNode {
  const source = drawn(uri);
  if (!source)
    return <Notice intent="warning">There was trouble generating the QR code. Use the key.</Notice>;
  return <img src={source} alt="QR code" width={196} height={196} />;
}

function RecoveryCodes({ codes, onDone }: { codes: string[]; onDone: () => void }): ReactNode {
  return (
    <>
      <p>
        Each signs you in once when you cannot get a code. Keep them safe: they are not shown again.
      </p>
      <ul className="recovery-codes mono">
        {codes.map((code) => (
          <li key={code}>{code}</li>
        ))}
      </ul>
      <div className="row">
        <Button
          icon="duplicate"
          text="Copy"
          onClick={() => copyText(codes.join('\n'), 'the codes')}
        />
        <span className="grow" />
        <Button intent="primary" text="I have saved them" onClick={onDone} />
      </div>
    </>
  );
}

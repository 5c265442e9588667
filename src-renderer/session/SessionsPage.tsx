import { Checkbox } from '@blueprintjs/core';
import { zodResolver } from '@hookform/resolvers/zod';
import type { ReactNode } from 'react';
import { useForm, useWatch } from 'react-hook-form';
import { z } from 'zod';
import {
  DEFAULT_SESSION_POLICY,
  EXTENDED_MINUTES,
  SessionPolicy,
} from '../../src-shared/session/schemas.ts';
import { SECOND } from '../../src-shared/time/clock.ts';
import { useWrite } from '../data/calls.ts';
import { CheckField } from '../forms/fields.tsx';
import { Field, Form, Submit } from '../forms/Form.tsx';
import { Section, Sheet } from '../settings/Sheet.tsx';
import { toast } from '../shell/toasts.ts';
import { useSession } from './current.ts';
import { TypedMinutes } from './typed-minutes.ts';

const Typed = SessionPolicy.extend({
  inactivity_interval: TypedMinutes,
  inactivity_modal_timeout: TypedMinutes,
  refresh_threshold: z.coerce
    .number<string | number>('Enter a number of seconds')
    .transform((seconds) => Math.round(seconds * SECOND))
    .pipe(SessionPolicy.shape.refresh_threshold),
});

export function SessionsPage(): ReactNode {
  const { session } = useSession();
  const save = useWrite('setSessionPolicy');
  const form = useForm({
    resolver: zodResolver(Typed),
    defaultValues: {
      ...SessionPolicy.parse(session),
      refresh_threshold: session.refresh_threshold / SECOND,
    },
  });
  const isExtended =
    Number(useWatch({ control: form.control, name: 'inactivity_interval' })) >= EXTENDED_MINUTES;

  return (
    <Sheet title="Sessions">
      <Section
        title="Inactivity"
        about="For everyone on this server. After a time-out, one sign-in brings back every window and draft."
      >
        <Form
          form={form}
          onSubmit={(body) =>
            save
              .mutateAsync({ body })
              .then(() => toast('success', 'The session settings were saved'))
          }
        >
          <CheckField
            name="session_management"
            label="Log out after inactivity"
            help="Without this, a session lasts until it is unused for 30 days."
          />
          <Checkbox
            label={`Extended session: ${EXTENDED_MINUTES} minutes or more`}
            checked={isExtended}
            onChange={() =>
              form.setValue(
                'inactivity_interval',
                DEFAULT_SESSION_POLICY[isExtended ? 'team' : 'local'].inactivity_interval,
                { shouldDirty: true },
              )
            }
          />
          <div className="side-by-side">
            <Field name="inactivity_interval" label="Minutes without activity before the warning" />
            <Field
              name="inactivity_modal_timeout"
              label="Minutes from the warning to logging out"
            />
          </div>
          <CheckField
            name="system_activity"
            label="Count activity anywhere on the computer"
            help="In the desktop app. A browser sees only Picket's own tabs."
          />
          <Field
            name="refresh_threshold"
            label="Seconds before its expiry that an access token is refreshed"
            help={`An access token lasts ${session.session_duration} minutes.`}
          />
          <Submit text="Save" />
        </Form>
      </Section>
    </Sheet>
  );
}

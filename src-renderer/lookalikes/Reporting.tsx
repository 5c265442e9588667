/** Phishing that a person has reported: a pasted URL, or a mail dropped on any page. */
import { AnchorButton } from '@blueprintjs/core';
import { atom, type PrimitiveAtom, useAtom, useSetAtom } from 'jotai';
import type { ReactNode } from 'react';
import { write } from '../../src-shared/contract/permissions.ts';
import { useCommand } from '../commands/dispatch.ts';
import { useWhyNot } from '../session/current.ts';
import { laterDialog } from '../shell/later.tsx';

const PhishingDialog = laterDialog((parts) => parts.PhishingDialog);

type Opened = { mail?: File | undefined } | null;

export const reportingAtom: PrimitiveAtom<Opened> = atom<Opened>(null);

export const useWhyNotReport = (): string | undefined =>
  useWhyNot(write('fake-domains'), write('events'));

export function ReportButton(): ReactNode {
  const open = useSetAtom(reportingAtom);
  const whyNot = useWhyNotReport();
  return (
    <AnchorButton
      size="small"
      icon="flag"
      text="Report phishing…"
      title={whyNot}
      disabled={whyNot !== undefined}
      onClick={() => open({})}
    />
  );
}

export function Reporting(): ReactNode {
  const [opened, open] = useAtom(reportingAtom);
  useCommand('reportPhishing', () => open({}), !useWhyNotReport());
  return (
    opened && (
      <PhishingDialog
        mail={opened.mail}
        onMail={(mail) => open({ mail })}
        onClose={() => open(null)}
      />
    )
  );
}

import { Button } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { useCall } from '../data/calls.ts';
import { useSession } from '../session/current.ts';
import { copyText, toastError } from '../shell/toasts.ts';

/** The provider sells the licences. A window opens no links, so its address goes to the clipboard. */
export function ContactSales(): ReactNode {
  const { user } = useSession();
  const enabled = !user.is_provider_staff;
  const { data, error } = useCall('getSupport', { params: { uid: user.id } }, { enabled });
  if (!enabled) return null;
  return (
    <Button
      text="Contact sales"
      title={data && `Copy ${data.email}`}
      loading={!data && !error}
      onClick={() =>
        data
          ? copyText(data.email, `${data.email}, the address of ${data.provider}`)
          : toastError("Failed to get the provider's address", error)
      }
    />
  );
}

import { MenuItem } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { useCall } from '../data/calls.ts';
import { useSession } from '../session/current.ts';
import { copyText, toastError } from '../shell/toasts.ts';

/** A window opens no links, so the provider's address goes to the clipboard. */
export function SupportMenuItem(): ReactNode {
  const { user } = useSession();
  const enabled = !user.is_provider_staff;
  const { data, error } = useCall('getSupport', { params: { uid: user.id } }, { enabled });
  if (!enabled) return null;
  return (
    <MenuItem
      icon="lifesaver"
      text="Contact support"
      label={data?.email}
      disabled={!data && !error}
      onClick={() =>
        data
          ? copyText(data.email, `the address of ${data.provider}`)
          : toastError('Failed to generate support link', error)
      }
    />
  );
}

import { Icon } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { READ_ONLY_MESSAGES } from '../../src-shared/access/rights.ts';
import { useOrganisation } from '../session/current.ts';

export function AccessBanners(): ReactNode {
  const { read_only, via, organization } = useOrganisation();
  if (!read_only) return null;
  return (
    <p className="banner">
      <Icon icon="lock" size={12} />
      {via === 'partner'
        ? `Partner view. You see what ${organization.name} shares with your organisation, read-only.`
        : READ_ONLY_MESSAGES[read_only]}
    </p>
  );
}

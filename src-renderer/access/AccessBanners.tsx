import { Icon } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { READ_ONLY_MESSAGES } from '../../src-shared/access/rights.ts';
import { LIST_PATHS } from '../../src-shared/vendors/paths.ts';
import { routeIn, useOrganisation } from '../session/current.ts';

export function AccessBanners(): ReactNode {
  return (
    <>
      <WatchedBanner />
      <ReadOnlyBanner />
    </>
  );
}

function WatchedBanner(): ReactNode {
  const { watched, organization } = useOrganisation();
  if (!watched) return null;
  const { kind, by, by_name } = watched;
  return (
    <p className="banner">
      <Icon icon="shop" size={12} /> {organization.name} is a {kind} of {by_name}. These incidents
      are in none of your own lists or totals, and the {kind} sees no comment.
      <Link to={routeIn(by, `${LIST_PATHS[kind]}?view=detailed&open=${organization.id}`)}>
        Back to the scorecard
      </Link>
    </p>
  );
}

function ReadOnlyBanner(): ReactNode {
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

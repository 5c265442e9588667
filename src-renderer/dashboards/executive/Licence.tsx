import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { QUOTA_WARNING_SHARE } from '../../../src-shared/assets/asset.ts';
import { ModuleKey } from '../../../src-shared/events/modules.ts';
import { formatNumber } from '../../../src-shared/text/count.ts';
import type { Usage } from '../../../src-shared/vendors/vendor.ts';
import { LIST_PATHS } from '../../../src-shared/vendors/paths.ts';
import { useModuleCoverage } from '../../coverage/ModuleGaps.tsx';
import { useCall } from '../../data/calls.ts';
import { useOrganisation } from '../../session/current.ts';
import { Counts, Stat } from '../figures.tsx';
import { IfReadable } from './Section.tsx';

function Use({ label, path, used, quota }: Usage & { label: string; path: string }): ReactNode {
  return (
    <Stat label={label}>
      <Link to={path}>
        {formatNumber(used)}{' '}
        <span className="instead">{quota === null ? 'no quota' : `of ${formatNumber(quota)}`}</span>
      </Link>
      {quota !== null && quota > 0 && (
        <meter
          className="quota-meter"
          aria-label={label}
          value={used}
          max={quota}
          high={quota * QUOTA_WARNING_SHARE}
          optimum={0}
        />
      )}
    </Stat>
  );
}

function Assets(): ReactNode {
  const { data } = useCall('summariseAssets', {});
  return (
    data && (
      <Use
        label="Billable assets"
        path="/asset-inventory"
        used={data.billable}
        quota={data.quota}
      />
    )
  );
}

function Vendors(): ReactNode {
  const { data } = useCall('getVendorUsage', {});
  return (
    data && (
      <>
        <Use label="Vendors" path={LIST_PATHS.vendor} {...data.vendor} />
        <Use label="Peers" path={LIST_PATHS.peer} {...data.peer} />
      </>
    )
  );
}

const CREDITS = {
  takedowns: ['getTakedownStanding', 'Takedown credits left'],
  purchases: ['getPurchaseStanding', 'Purchase credits left'],
} as const;

function Credits({ of }: { of: keyof typeof CREDITS }): ReactNode {
  const [call, label] = CREDITS[of];
  const { data } = useCall(call, {});
  return (
    data && (
      <Stat label={label}>
        {data.credits === null ? (
          <span className="instead">No limit</span>
        ) : (
          <Link to={`/${of}`}>{formatNumber(data.credits)}</Link>
        )}
      </Stat>
    )
  );
}

export function Licence(): ReactNode {
  const { rights, organization } = useOrganisation();
  const coverage = useModuleCoverage();
  const licensed = ModuleKey.options.filter((module) => rights[module] !== 'unlicensed').length;
  return (
    <Counts counts={[]}>
      <Stat label="Modules licensed">
        <Link to="/capabilities">
          {licensed} <span className="instead">of {ModuleKey.options.length}</span>
        </Link>
      </Stat>
      {coverage.length > 0 && (
        <IfReadable needs="imports">
          <Stat label="Modules monitored">
            <Link to="/coverage">
              {coverage.filter(({ state }) => state === 'monitored').length}{' '}
              <span className="instead">of {coverage.length}</span>
            </Link>
          </Stat>
        </IfReadable>
      )}
      <IfReadable needs="assets">
        <Assets />
      </IfReadable>
      <IfReadable needs="vendors">
        <Vendors />
      </IfReadable>
      <IfReadable needs="takedowns">
        <Credits of="takedowns" />
      </IfReadable>
      <IfReadable needs="purchases">
        <Credits of="purchases" />
      </IfReadable>
      {organization.expiry_date && <Stat label="Licence ends">{organization.expiry_date}</Stat>}
    </Counts>
  );
}

import { AnchorButton, Callout } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { type Asset, UNAPPROVED } from '../../src-shared/assets/asset.ts';
import { ASSET_KINDS, PLATFORM_NAMES } from '../../src-shared/assets/kinds.ts';
import { read } from '../../src-shared/contract/permissions.ts';
import { formatNumber } from '../../src-shared/text/count.ts';
import { displayEvidence } from '../../src-shared/text/evidence.ts';
import { useCall, useWrite } from '../data/calls.ts';
import { saveFile } from '../downloads/save-file.ts';
import { Hostile } from '../events/Hostile.tsx';
import { ActionButton } from '../forms/ActionButton.tsx';
import { Confirm } from '../forms/Confirm.tsx';
import { useOrganisation, useWhyNot } from '../session/current.ts';
import { Facts } from '../shell/Facts.tsx';
import { PaneBar } from '../shell/PaneBar.tsx';
import { PaneTabs } from '../shell/PaneTabs.tsx';
import { NotLoaded } from '../shell/States.tsx';
import { Time } from '../shell/Time.tsx';
import { toastError } from '../shell/toasts.ts';
import { useSwitch, useWhyReadOnly } from './actions.ts';
import { AssetEvents, AssetLinks, AssetTrail } from './AssetLists.tsx';
import { AssetPicture } from './AssetPicture.tsx';
import { fileOf, FlagMark, modulesOf, ReadingMark, StateMark } from './columns.tsx';
import { CredentialsDialog, EditDialog } from './EditDialogs.tsx';
import { ScheduledScans } from './ScheduledScans.tsx';

export function AssetPane({ id, onClose }: { id: string; onClose: () => void }): ReactNode {
  const query = useCall('getAsset', { params: { id } });
  const seesEvents = !useWhyNot(read('events'));
  const seesScans = !useWhyNot(read('scans'));
  const asset = query.data;
  if (!asset) return <NotLoaded query={query} what="the asset" />;
  const { kind, file, reading, rejection } = asset;
  const warning = rejection ?? reading?.failure;
  return (
    <article className="pane" aria-label="Asset">
      <header>
        <PaneBar onClose={onClose}>
          <span className="muted">{ASSET_KINDS[kind].name}</span>
          <StateMark state={asset.state} />
          <FlagMark flag={asset.port_flag} />
        </PaneBar>
        <h1 className="asset-title">
          <Hostile text={asset.value} />
        </h1>
        <Actions asset={asset} onGone={onClose} />
      </header>
      <section className="stack">
        {warning && (
          <Callout compact intent="warning">
            {displayEvidence(warning)}
          </Callout>
        )}
        <AssetPicture asset={asset} />
        <Facts
          facts={[
            ['Name', asset.name && displayEvidence(asset.name)],
            ['VIP', asset.vip && 'Yes'],
            ['Looked for in', modulesOf(asset)],
            ['Platform', asset.platform && PLATFORM_NAMES[asset.platform]],
            ['File', file && displayEvidence(fileOf(asset) ?? '')],
            ['SHA-256', file && <Hostile key="hash" text={file.sha256} />],
            ['Group', asset.group && displayEvidence(asset.group.name)],
            [
              kind === 'web-app' ? 'Screenshot' : 'Last listing',
              reading && <ReadingMark key="read" reading={reading} />,
            ],
            [
              'Scheduled scan',
              seesScans && asset.host !== null && <ScheduledScans key="scans" id={id} />,
            ],
            ['Billable', asset.billable ? 'Yes' : 'No'],
            ['Monitored by', asset.monitored_by?.name],
            ['Added', <Time key="added" at={asset.created_at} />],
            ['Added by', asset.created_by_name],
          ]}
        />
      </section>
      <section>
        <PaneTabs
          id="asset"
          tabs={[
            seesEvents &&
              kind !== 'logo' &&
              kind !== 'cloud-connector' && {
                id: 'events',
                title: `Events (${formatNumber(asset.events)})`,
                panel: <AssetEvents id={id} />,
              },
            asset.host !== null && {
              id: 'links',
              title: 'Mappings',
              panel: <AssetLinks id={id} />,
            },
            { id: 'activity', title: 'Activity', panel: <AssetTrail id={id} /> },
          ]}
        />
      </section>
    </article>
  );
}

function Actions({ asset, onGone }: { asset: Asset; onGone: () => void }): ReactNode {
  const { id, kind, state, file, monitored_by } = asset;
  const { org_id } = useOrganisation();
  const whyNot = useWhyReadOnly();
  const switchTo = useSwitch();
  const [remove, shoot, list] = [
    useWrite('removeAsset'),
    useWrite('takeScreenshots'),
    useWrite('runCloudConnector'),
  ];
  const onError = (error: Error): void => toastError('Not started', error);
  const button = { size: 'small', disabled: whyNot !== undefined, title: whyNot } as const;
  const isApproved = !UNAPPROVED.includes(state);
  // A package is a ZIP archive, and under that name nothing installs it by accident.
  const ending = kind === 'mobile-app' ? '.zip' : '';
  const isOn = state === 'enabled';
  return (
    <div className="row asset-actions">
      {isApproved && (
        <AnchorButton
          {...button}
          text={isOn ? 'Disable' : 'Enable'}
          onClick={() => switchTo([id], !isOn)}
        />
      )}
      <ActionButton text="Edit" disabledBecause={whyNot}>
        {(onClose) => <EditDialog asset={asset} onClose={onClose} />}
      </ActionButton>
      {file && (
        <AnchorButton
          size="small"
          text="Save file"
          onClick={() => saveFile('downloadAssetFile', { org_id, id, name: file.name + ending })}
        />
      )}
      {kind === 'web-app' && (isOn || state === 'temp-disabled') && (
        <AnchorButton
          {...button}
          text="Take screenshot"
          onClick={() => shoot.mutate({ body: { asset_id: id } }, { onError })}
        />
      )}
      {kind === 'cloud-connector' && isOn && (
        <>
          <AnchorButton
            {...button}
            text="List now"
            onClick={() => list.mutate({ params: { id }, body: {} }, { onError })}
          />
          <ActionButton text="Replace credentials" disabledBecause={whyNot}>
            {(onClose) => <CredentialsDialog asset={asset} onClose={onClose} />}
          </ActionButton>
        </>
      )}
      <ActionButton
        text="Remove"
        disabledBecause={
          whyNot ??
          (monitored_by
            ? `The partner ${monitored_by.name} monitors it, so it cannot be deleted.`
            : undefined)
        }
      >
        {(onClose) => (
          <Confirm
            action="Remove"
            onClose={onClose}
            onConfirm={() => remove.mutateAsync({ params: { id } }).then(onGone)}
          >
            Remove <Hostile text={asset.value} />? Its events and incidents stay.
          </Confirm>
        )}
      </ActionButton>
    </div>
  );
}

import './takedowns.css';
import { AnchorButton, Button } from '@blueprintjs/core';
import { type ReactNode, useState } from 'react';
import { useForm } from 'react-hook-form';
import { Link } from 'react-router';
import { write } from '../../src-shared/contract/permissions.ts';
import { MODULE_NAMES } from '../../src-shared/events/modules.ts';
import { TAKEDOWN_STATUSES } from '../../src-shared/takedowns/lifecycle.ts';
import type { EvidenceItem, TakedownDetail } from '../../src-shared/takedowns/takedown.ts';
import { GROUND_NAMES } from '../../src-shared/takedowns/templates.ts';
import { formatBytes } from '../../src-shared/text/count.ts';
import { displayEvidence } from '../../src-shared/text/evidence.ts';
import { Discussion } from '../comments/Discussion.tsx';
import { useCall, useWrite } from '../data/calls.ts';
import { Hostile, Url } from '../events/Hostile.tsx';
import { PriorityMark } from '../events/Marks.tsx';
import { ActionButton } from '../forms/ActionButton.tsx';
import { FormDialog } from '../forms/FormDialog.tsx';
import { useOrganisation, useSession, useWhyNot } from '../session/current.ts';
import { Facts } from '../shell/Facts.tsx';
import { PaneBar } from '../shell/PaneBar.tsx';
import { NotLoaded } from '../shell/States.tsx';
import { Time } from '../shell/Time.tsx';
import { copyText, toastError } from '../shell/toasts.ts';
import { FileChoice } from '../forms/FileChoice.tsx';
import { bytesOf, DOCUMENTS, download } from './files.ts';
import { MoveButtons } from './Moves.tsx';
import { Notices } from './Notices.tsx';
import { SightMark, TakedownMark } from './TakedownMarks.tsx';

interface Part {
  takedown: TakedownDetail;
  whyNot: string | undefined;
}

export function TakedownPane({ id, onClose }: { id: string; onClose: () => void }): ReactNode {
  const query = useCall('getTakedown', { params: { id } });
  const takedown = query.data;
  const whyNot = useWhyNot(write('takedowns'), write(takedown?.menu_key ?? 'takedowns'));
  if (!takedown) return <NotLoaded query={query} what="takedown details" verb="fetch" />;
  const { display_id, source_url, original_domain, reason, events } = takedown;
  return (
    <article className="pane" aria-label={display_id}>
      <header>
        <PaneBar onClose={onClose}>
          <strong className="mono">{display_id}</strong>
          <PriorityMark priority={takedown.priority} />
          <TakedownMark status={takedown.status} />
        </PaneBar>
        <h1 className="takedown-url">
          <Url url={takedown.suspect_url} />
        </h1>
        <div className="row wrap">
          <MoveButtons takedown={takedown} />
          <Support takedown={takedown} />
        </div>
      </header>
      <section>
        <Facts
          facts={[
            ['Site', takedown.checked_at && <Site takedown={takedown} whyNot={whyNot} />],
            ['Ground', `${GROUND_NAMES[takedown.ground]} · ${MODULE_NAMES[takedown.menu_key]}`],
            ['Imitates', original_domain && <Hostile text={original_domain} />],
            ['Found at', source_url && <Url url={source_url} />],
            ['Requested by', takedown.requested_by],
            ['Reason', displayEvidence(reason)],
            [
              'Events',
              events.length > 0 &&
                events.map((event) => (
                  <div key={event.id}>
                    <Link to={`/events?open=${event.id}`}>{displayEvidence(event.title)}</Link>
                  </div>
                )),
            ],
          ]}
        />
      </section>
      <Notices takedown={takedown} whyNot={whyNot} />
      <Evidence takedown={takedown} whyNot={whyNot} />
      <Timeline timeline={takedown.timeline} />
      <Discussion key={id} kind="takedown" id={id} name={display_id} module={takedown.menu_key} />
    </article>
  );
}

function Site({ takedown, whyNot }: Part): ReactNode {
  const { mutate: check } = useWrite('checkTakedown');
  const { id, status, checked_at } = takedown;
  return (
    <>
      <SightMark takedown={takedown} />{' '}
      <span className="muted">{checked_at && <Time at={checked_at} />}</span>
      {TAKEDOWN_STATUSES[status].holdsCredit && (
        <AnchorButton
          className="inline-button"
          variant="minimal"
          size="small"
          icon="refresh"
          aria-label="Check now"
          title={whyNot ?? 'Check now'}
          disabled={whyNot !== undefined}
          onClick={() =>
            check({ params: { id } }, { onError: (error) => toastError('Not checked', error) })
          }
        />
      )}
    </>
  );
}

/** A window opens no links, so it goes to the clipboard. */
function Support({ takedown }: { takedown: TakedownDetail }): ReactNode {
  const { user } = useSession();
  const { organization } = useOrganisation();
  const enabled = !user.is_provider_staff;
  const { data, error } = useCall('getSupport', { params: { uid: user.id } }, { enabled });
  const subject = encodeURIComponent(`Takedown ${takedown.display_id} of ${organization.name}`);
  const copy = (): void =>
    data
      ? copyText(
          `mailto:${data.email}?subject=${subject}`,
          `a link that writes to ${data.provider}`,
        )
      : toastError('Failed to generate support link', error);
  return (
    enabled && (
      <Button
        variant="minimal"
        size="small"
        icon="lifesaver"
        text="Support link"
        disabled={!data && !error}
        onClick={copy}
      />
    )
  );
}

function Evidence({ takedown: { id, evidence }, whyNot }: Part): ReactNode {
  const { org_id } = useOrganisation();
  return (
    <section aria-label="Evidence">
      <div className="row">
        <h2 className="label grow">Evidence</h2>
        <ActionButton variant="minimal" icon="media" text="Add…" disabledBecause={whyNot}>
          {(onClose) => <EvidenceDialog id={id} onClose={onClose} />}
        </ActionButton>
        <Button
          variant="minimal"
          size="small"
          icon="download"
          text="Evidence pack"
          onClick={() => download(org_id, { of: 'takedown', id })}
        />
      </div>
      {evidence.length === 0 && <span className="muted">None yet.</span>}
      {evidence.map((item) => (
        <div key={item.id} title={`SHA-256 ${item.sha256}`}>
          {item.name}{' '}
          <span className="muted">
            {formatBytes(item.size)} · <Time at={item.captured_at} /> ·{' '}
            <span className="mono">{item.sha256.slice(0, 8)}</span>
          </span>
          {item.content_type.startsWith('image/') && <Picture id={id} item={item} />}
        </div>
      ))}
    </section>
  );
}

function Picture({ id, item }: { id: string; item: EvidenceItem }): ReactNode {
  const { data } = useCall('getTakedownPicture', { params: { id, item_id: item.id } });
  return (
    data && <img className="takedown-picture" src={data.data_url} alt={`Evidence: ${item.name}`} />
  );
}

function EvidenceDialog({ id, onClose }: { id: string; onClose: () => void }): ReactNode {
  const { mutateAsync: add } = useWrite('addTakedownEvidence');
  const [file, setFile] = useState<File>();
  const form = useForm();
  return (
    <FormDialog
      title="Add evidence"
      action="Add"
      form={form}
      onClose={onClose}
      onSubmit={async () => {
        await add({ params: { id }, body: await bytesOf(file), query: { name: file?.name ?? '' } });
        onClose();
      }}
    >
      <FileChoice label="A screenshot or a PDF" accept={DOCUMENTS} file={file} onChoose={setFile} />
    </FormDialog>
  );
}

function Timeline({ timeline }: Pick<TakedownDetail, 'timeline'>): ReactNode {
  return (
    <section aria-label="Timeline">
      <h2 className="label">Timeline</h2>
      <ol className="timeline">
        {timeline.map((entry) => (
          <li key={entry.id} className={`timeline-${entry.kind}`}>
            {displayEvidence(entry.text)}
            <small className="muted">
              {entry.by ?? 'Picket'}, <Time at={entry.at} />
            </small>
          </li>
        ))}
      </ol>
    </section>
  );
}

import './notifications.css';
import { Button, PopoverNext } from '@blueprintjs/core';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { useNavigate } from 'react-router';
import {
  NOTIFICATION_DAYS,
  type Notification,
} from '../../src-shared/notifications/notification.ts';
import { useCommand } from '../commands/dispatch.ts';
import { callQuery } from '../data/calls.ts';
import { useHost } from '../host/state.ts';
import { useOrganisation } from '../session/current.ts';
import { NotLoaded } from '../shell/States.tsx';
import { Time } from '../shell/Time.tsx';
import { tellHost } from '../shell/toasts.ts';
import { isRecordRoute } from '../../src-shared/shell/routes.ts';
import { markRead } from './alerts.ts';

export function NotificationsButton(): ReactNode {
  const unread = useHost('unread');
  const [isOpen, setOpen] = useState(false);
  useCommand('showNotifications', () => setOpen(true));
  return (
    <PopoverNext
      placement="bottom-end"
      arrow={false}
      autoFocus
      content={<Panel onDone={() => setOpen(false)} />}
      isOpen={isOpen}
      onInteraction={setOpen}
    >
      <Button
        variant="minimal"
        size="small"
        icon="notifications"
        title="Notifications"
        aria-label={unread > 0 ? `Notifications, ${unread} unread` : 'Notifications'}
        text={unread > 0 ? <span className="notification-badge">{unread}</span> : undefined}
      />
    </PopoverNext>
  );
}

function Panel({ onDone }: { onDone: () => void }): ReactNode {
  const query = useQuery(callQuery(undefined, 'listNotifications', {}));
  const { org_id } = useOrganisation();
  const navigate = useNavigate();
  const items = query.data?.items;
  function open({ id, route, ...notification }: Notification): void {
    markRead([id]);
    onDone();
    // This window keeps its customer, and its place in the queue.
    if (notification.org_id === org_id && !isRecordRoute(route)) void navigate(route);
    else tellHost('openWindow', { route });
  }
  return (
    <section className="panel" aria-label="Notifications">
      <div className="row spread">
        <h2 className="label">Notifications</h2>
        {items?.some((it) => !it.is_read) && (
          <Button
            variant="minimal"
            size="small"
            text="Mark all as read"
            onClick={() => markRead()}
          />
        )}
      </div>
      {!items && <NotLoaded query={query} what="your notifications" lines={3} />}
      {items?.length === 0 && (
        <span className="muted">
          New P0s, assignments, mentions and escalations appear here, for {NOTIFICATION_DAYS} days.
        </span>
      )}
      <ul className="notification-list">
        {items?.map((it) => (
          <li key={it.id}>
            <button type="button" data-unread={!it.is_read} onClick={() => open(it)}>
              <span className="notification-headline">{it.headline}</span>
              {it.detail && <bdi>{it.detail}</bdi>}
              <span className="muted">
                {it.org_name} · <Time at={it.updated_at} />
                {!it.is_read && ' · unread'}
              </span>
            </button>
          </li>
        ))}
      </ul>
      {useHost('host') === 'browser' && <AskBrowser />}
    </section>
  );
}

function AskBrowser(): ReactNode {
  const [permission, setPermission] = useState(globalThis.Notification?.permission);
  if (permission !== 'default') return null;
  return (
    <Button
      size="small"
      text="Show them on the desktop too"
      onClick={() => void globalThis.Notification.requestPermission().then(setPermission)}
    />
  );
}

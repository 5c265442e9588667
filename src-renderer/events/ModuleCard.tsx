import { Icon, type IconName, Tag } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { MODULE_ATTRIBUTES } from '../../src-shared/events/attributes.ts';
import type { EventDetail } from '../../src-shared/events/event.ts';
import type { ModuleKey } from '../../src-shared/events/modules.ts';
import { count } from '../../src-shared/text/count.ts';
import { displayEvidence } from '../../src-shared/text/evidence.ts';
import { DAY } from '../../src-shared/time/clock.ts';
import { Mark } from '../forms/Mark.tsx';
import { Facts } from '../shell/Facts.tsx';
import { exactTime, useClock } from '../shell/Time.tsx';
import { Hostile } from './Hostile.tsx';
import { Secret } from './Secret.tsx';

/** Reads an attribute, which is then not repeated among the card's facts. */
type Take = (key: string) => string | undefined;

interface Face {
  icon: IconName;
  /** What was found: the account, the app, the service. */
  heading: string | null | undefined;
  beneath?: string;
  body?: ReactNode;
}

const join = (separator: string, ...parts: (string | null | undefined)[]): string =>
  parts.filter(Boolean).join(separator);
const dots = (...parts: (string | null | undefined)[]): string => join(' · ', ...parts);
const worded = (words: string, value: string | null | undefined): string | undefined =>
  value ? words.replace('_', () => value) : undefined;

const FACES: Record<ModuleKey, (take: Take, event: EventDetail) => Face> = {
  credentials: (take, event) => ({
    icon: 'key',
    heading: take('account'),
    beneath: dots(worded('for _', event.host), worded('in _', take('leak'))),
  }),
  'stealer-logs': (take) => ({
    icon: 'desktop',
    heading: take('computer'),
    beneath: dots(worded('Infected with _', take('malware')), take('os'), take('country')),
  }),
  'fake-apps': (take) => ({
    icon: 'mobile-phone',
    heading: join(' ', take('app'), take('version')),
    beneath: dots(
      worded('by _', take('developer')),
      worded('on _', take('store')),
      worded('_ downloads', take('downloads')),
    ),
    body: <Permissions text={take('permissions')} />,
  }),
  ports: (take, { port }) => ({
    icon: 'data-connection',
    heading: join(
      ' ',
      port === null ? null : join('/', `${port}`, take('protocol')),
      take('service'),
    ),
    beneath: join(' ', take('product'), take('version')),
  }),
  ssl: (take, { host, attributes }) => ({
    icon: 'lock',
    heading: take('subject') ?? host,
    beneath: dots(worded('Issued by _', take('issuer')), take('protocol')),
    body: <Validity from={attributes.valid_from} to={take('expires_at')} />,
  }),
  'card-leaks': (take) => ({
    icon: 'credit-card',
    heading: join(' •••••• ', take('bin'), take('last_four')),
    beneath: dots(take('bank'), take('card_type'), worded('expires _', take('card_expiry'))),
  }),
  'dark-web': (take) => ({
    icon: 'eye-off',
    heading: take('forum'),
    beneath: dots(worded('Post _', take('post')), worded('by _', take('author'))),
  }),
  messaging: (take) => ({
    icon: 'chat',
    heading: take('channel'),
    beneath: dots(take('platform'), worded('_ members', take('members'))),
  }),
  marketplaces: (take) => ({
    icon: 'shop',
    heading: take('market'),
    beneath: dots(worded('Sold by _', take('seller')), take('price')),
  }),
  'fake-domains': (take, { host }) => ({
    icon: 'globe-network',
    heading: host,
    beneath: dots(worded('Imitates _', take('imitates')), take('page_state')),
  }),
  'fake-customer-care': (take) => ({
    icon: 'phone',
    heading: take('phone'),
    beneath: dots(take('country'), take('platform')),
  }),
  'fake-social': (take) => ({
    icon: 'person',
    heading: take('handle'),
    beneath: dots(take('platform'), worded('_ followers', take('followers'))),
  }),
  'social-discussions': (take) => ({
    icon: 'comment',
    heading: take('author'),
    beneath: dots(take('platform'), take('reach')),
  }),
  'code-repositories': (take) => ({
    icon: 'git-repo',
    heading: take('repository'),
    beneath: dots(take('file'), worded('line _', take('line'))),
  }),
  'api-platforms': (take) => ({
    icon: 'code-block',
    heading: take('collection'),
    beneath: dots(take('platform'), worded('by _', take('author'))),
  }),
  'leaked-documents': (take) => ({
    icon: 'document',
    heading: take('file'),
    beneath: dots(take('platform'), take('size')),
  }),
  'web-apps': (take) => ({ icon: 'application', heading: take('technology') }),
  cve: (take) => ({
    icon: 'bug',
    heading: join(' ', take('product'), take('version')),
    beneath: worded('Fixed in _', take('fixed_in')),
  }),
  dns: (take) => ({
    icon: 'diagram-tree',
    heading: take('record_value'),
    beneath: worded('_ record', take('record_type')),
  }),
  cloud: (take) => ({
    icon: 'cloud',
    heading: take('resource'),
    beneath: dots(take('provider'), take('region')),
  }),
  api: (take) => ({ icon: 'exchange', heading: join(' ', take('method'), take('endpoint')) }),
  mobile: (take) => ({
    icon: 'mobile-phone',
    heading: join(' ', take('app'), take('version')),
    beneath: dots(take('package'), take('platform')),
  }),
};

/** What an event is about, as its module would put it, with its secrets. */
export function ModuleCard({ event }: { event: EventDetail }): ReactNode {
  const { id, module, attributes, secrets } = event;
  if (Object.keys(attributes).length + secrets.length === 0) return null;
  const taken = new Set<string>();
  function take(key: string): string | undefined {
    taken.add(key);
    return attributes[key];
  }
  const { icon, heading, beneath, body } = FACES[module](take, event);
  const facts = MODULE_ATTRIBUTES[module].flatMap(({ key, name, kind }): [string, ReactNode][] => {
    const value = attributes[key];
    if (!value || taken.has(key)) return [];
    return [
      [
        name,
        kind === 'date' ? (
          exactTime(value)
        ) : (
          <Hostile key={key} text={value} plain={kind === 'text'} />
        ),
      ],
    ];
  });
  return (
    <div className="event-card">
      {module === 'stealer-logs' && <h2 className="label">Compromised Computers detail</h2>}
      {(heading || beneath) && (
        <div className="row event-card-head">
          <Icon icon={icon} size={20} className="muted" />
          <div className="grow">
            <strong>
              <Hostile text={heading ?? ''} plain />
            </strong>
            <div className="muted">
              <Hostile text={beneath ?? ''} plain />
            </div>
          </div>
        </div>
      )}
      {body}
      {facts.length > 0 && <Facts facts={facts} />}
      {secrets.map((kind) => (
        <Secret key={`${id} ${kind}`} id={id} kind={kind} />
      ))}
    </div>
  );
}

/** Those with which an app can take over an account. */
const RISKY_PERMISSION =
  /sms|accessibility|alert_window|overlay|notification_listener|device_admin|install_packages/i;

function Permissions({ text }: { text: string | undefined }): ReactNode {
  if (!text) return null;
  return (
    <div className="row wrap" role="group" aria-label="Permissions">
      {[...new Set(text.split(/\s*[,;]\s*/))].filter(Boolean).map((name) => (
        <Tag
          key={name}
          minimal
          {...(RISKY_PERMISSION.test(name) && {
            intent: 'danger',
            icon: 'warning-sign',
            htmlTitle: 'Can be used to take over an account',
          })}
        >
          {displayEvidence(name)}
        </Tag>
      ))}
    </div>
  );
}

const EXPIRES_SOON = 30;

function Validity({ from, to }: { from: string | undefined; to: string | undefined }): ReactNode {
  const end = to ? Date.parse(to) : 0;
  const days = useClock((now) => Math.floor((end - now) / DAY));
  if (!to) return null;
  const span = from ? (end - Date.parse(from)) / DAY : 0;
  const left = days === 0 ? 'Expires within a day' : `Expires in ${count(days, 'day')}`;
  return (
    <div>
      <div className="row spread wrap">
        <Mark
          tone={days < 0 ? 'bad' : days < EXPIRES_SOON ? 'warning' : 'good'}
          text={days < 0 ? 'Expired' : left}
        />
        <span className="muted">{exactTime(to)}</span>
      </div>
      {span > 0 && (
        <progress
          className="event-validity"
          aria-label="Share of its validity that has passed"
          max={span}
          value={span - days}
        />
      )}
    </div>
  );
}

import type { ModuleKey } from '../../src-shared/events/modules.ts';

interface ModuleView {
  /** The attributes that have a column at first. The last gives way first. */
  columns: string[];
  /** The attributes that have a filter. */
  filters: string[];
  /** Where the host says less than the module's own columns do. */
  hidesHost?: true;
}

const view = (columns: string, filters: string, more?: { hidesHost: true }): ModuleView => ({
  columns: columns.split(' '),
  filters: filters.split(' '),
  ...more,
});
const NO_HOST = { hidesHost: true } as const;

export const MODULE_VIEWS: Record<ModuleKey, ModuleView> = {
  'dark-web': view('forum author price', 'forum author'),
  messaging: view('channel platform author', 'platform channel', NO_HOST),
  credentials: view('account leak', 'leak', NO_HOST),
  'stealer-logs': view('account computer malware', 'malware country', NO_HOST),
  marketplaces: view('market seller price', 'market seller', NO_HOST),
  'fake-domains': view('page_state registrar registered_at', 'imitates registrar'),
  'fake-customer-care': view('phone platform', 'platform country'),
  'fake-apps': view('app store downloads package', 'store platform', NO_HOST),
  'fake-social': view('handle platform followers', 'platform', NO_HOST),
  'social-discussions': view('platform author sentiment', 'platform sentiment', NO_HOST),
  'code-repositories': view('repository file secret_type', 'repository secret_type', NO_HOST),
  'api-platforms': view('collection endpoint secret_type', 'platform secret_type', NO_HOST),
  'leaked-documents': view('file platform classification', 'platform classification', NO_HOST),
  'card-leaks': view('bin last_four card_expiry batch market', 'bin batch', NO_HOST),
  'web-apps': view('technology weakness', 'technology weakness'),
  cve: view('product version', 'product'),
  ports: view('service product version', 'service product'),
  ssl: view('expires_at issuer protocol', 'issuer protocol'),
  dns: view('record_type record_value', 'record_type'),
  cloud: view('resource provider exposure', 'provider region', NO_HOST),
  api: view('endpoint method authentication', 'method authentication'),
  mobile: view('app component version', 'app platform', NO_HOST),
};

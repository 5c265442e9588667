import type { ModuleKey } from './modules.ts';

export interface Attribute {
  /** Lower-case, with underscores: its column in a file, and its field in a query. */
  key: string;
  name: string;
  /** A `date` is stored in ISO 8601. `code` is text that is shown in monospace. */
  kind: 'text' | 'code' | 'date';
  /** Other headers that a file may give it. */
  aliases: string[];
}

const ofKind =
  (kind: Attribute['kind']) =>
  (key: string, name: string, ...aliases: string[]): Attribute => ({ key, name, kind, aliases });
const text = ofKind('text');
const code = ofKind('code');
const date = ofKind('date');

const account = code('account', 'Account', 'email', 'email address', 'username', 'user', 'login');
const author = text('author', 'Author', 'actor', 'posted by');
const country = text('country', 'Country', 'victim country');
const platform = text('platform', 'Platform');
const product = text('product', 'Product');
const version = code('version', 'Version');
const price = text('price', 'Price');
const seller = text('seller', 'Seller');
const appName = text('app', 'App', 'app name');
const packageName = code('package', 'Package', 'package name', 'bundle id');
const secretType = text('secret_type', 'Kind of secret');
const method = code('method', 'Method');
const endpoint = code('endpoint', 'Endpoint');

/** The fields that only some modules' events have. */
export const MODULE_ATTRIBUTES: Record<ModuleKey, Attribute[]> = {
  'dark-web': [
    text('forum', 'Forum', 'site'),
    code('post', 'Post', 'post id'),
    author,
    text('language', 'Language'),
    price,
  ],
  messaging: [
    platform,
    text('channel', 'Channel'),
    code('message_id', 'Message'),
    author,
    text('members', 'Members'),
  ],
  credentials: [
    account,
    text('leak', 'Leak', 'breach', 'leak name'),
    date('leaked_at', 'Leaked', 'leak date', 'breach date'),
    text('password_type', 'Password form', 'hash type'),
  ],
  'stealer-logs': [
    account,
    code('computer', 'Computer', 'computer name', 'machine', 'machine id'),
    text('malware', 'Malware', 'malware name', 'stealer'),
    text('os', 'System', 'operating system'),
    country,
    code('victim_ip', 'Victim address'),
    date('infected_at', 'Infected', 'infection date'),
    text('size', 'Size'),
  ],
  marketplaces: [text('market', 'Market'), code('listing', 'Listing', 'listing id'), seller, price],
  'fake-domains': [
    code('imitates', 'Imitates', 'original domain', 'brand'),
    text('registrar', 'Registrar'),
    date('registered_at', 'Registered', 'registration date'),
    text('hosting', 'Hosted by'),
    text('page_state', 'Page'),
  ],
  'fake-customer-care': [code('phone', 'Phone number', 'number', 'phone no'), platform, country],
  'fake-apps': [
    appName,
    text('store', 'Store', 'app store'),
    packageName,
    platform,
    text('developer', 'Developer'),
    version,
    text('downloads', 'Downloads', 'installs'),
    text('permissions', 'Permissions'),
    code('sha256', 'SHA-256', 'hash'),
  ],
  'fake-social': [
    platform,
    code('handle', 'Handle'),
    text('imitates', 'Imitates', 'brand'),
    text('followers', 'Followers'),
  ],
  'social-discussions': [platform, author, text('sentiment', 'Sentiment'), text('reach', 'Reach')],
  'code-repositories': [
    code('repository', 'Repository', 'repo'),
    code('file', 'File', 'path'),
    code('line', 'Line'),
    code('commit', 'Commit'),
    secretType,
    author,
  ],
  'api-platforms': [platform, text('collection', 'Collection'), endpoint, secretType, author],
  'leaked-documents': [
    code('file', 'File', 'file name'),
    platform,
    text('classification', 'Marked as'),
    text('size', 'Size'),
    code('sha256', 'SHA-256', 'hash'),
  ],
  'card-leaks': [
    code('bin', 'BIN'),
    code('last_four', 'Last four', 'last 4'),
    code('card_expiry', 'Expiry', 'exp'),
    text('card_type', 'Card type'),
    text('bank', 'Bank'),
    country,
    text('batch', 'Batch'),
    text('market', 'Market'),
    price,
  ],
  'web-apps': [text('technology', 'Technology'), code('weakness', 'Weakness', 'cwe')],
  cve: [product, version, code('fixed_in', 'Fixed in', 'fixed version')],
  ports: [code('protocol', 'Protocol'), text('service', 'Service'), product, version],
  ssl: [
    code('subject', 'Subject', 'common name'),
    text('issuer', 'Issuer'),
    date('valid_from', 'Valid from', 'not before'),
    date('expires_at', 'Expires', 'not after', 'valid to', 'expiry'),
    code('names', 'Other names', 'san'),
    code('protocol', 'Protocol'),
    code('serial', 'Serial number'),
  ],
  dns: [code('record_type', 'Record'), code('record_value', 'Value')],
  cloud: [
    text('provider', 'Provider'),
    code('resource', 'Resource', 'bucket'),
    text('region', 'Region'),
    text('exposure', 'Open to'),
  ],
  api: [method, endpoint, text('authentication', 'Authentication', 'auth')],
  mobile: [appName, packageName, platform, version, code('component', 'Component')],
};

/**
 * The attributes that tell one of a module's findings from another, when its source gives no
 * location. In the modules that are left out, the URL does.
 */
export const LOCATED_BY: Partial<Record<ModuleKey, string[]>> = {
  'dark-web': ['forum', 'post'],
  messaging: ['channel', 'message_id'],
  credentials: ['account', 'leak'],
  'stealer-logs': ['account', 'computer'],
  marketplaces: ['market', 'listing'],
  'fake-customer-care': ['phone'],
  'fake-apps': ['store', 'package'],
  'fake-social': ['platform', 'handle'],
  'code-repositories': ['repository', 'file'],
  'api-platforms': ['collection', 'endpoint'],
  'card-leaks': ['bin', 'last_four', 'card_expiry', 'batch'],
  dns: ['record_type', 'record_value'],
  cloud: ['provider', 'resource'],
  api: ['method', 'endpoint'],
  mobile: ['package', 'component'],
};

/** The modules whose findings are about a person, who may be a VIP. */
export const VIP_MODULES: ModuleKey[] = [
  'credentials',
  'stealer-logs',
  'fake-domains',
  'fake-social',
  'social-discussions',
];

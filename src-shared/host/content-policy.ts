/** The three style attributes of the resize sensor in Blueprint's table. */
const TABLE_STYLES = [
  'RDWWGcFzQIh1SH4oQIaKd+tX/bMXZOzUetRR1raWCXw=',
  'ZNPRF7lxh3DMrhUYYDg0XMVthUfilZ/lIWOm88fNvug=',
  'X915yd/wuTaqfVBQOzkxJFKRTMVtsfqGPwao8fO8OaM=',
];

/** An empty style element, which the session player fills by script. */
const EMPTY_STYLE = '47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU=';

/** What a window may load. On the desktop it has no network at all. */
export const contentSecurityPolicy = (host: 'desktop' | 'browser'): string =>
  [
    "default-src 'none'",
    "script-src 'self'",
    `style-src 'self' 'sha256-${EMPTY_STYLE}'`,
    `style-src-attr 'unsafe-hashes' ${TABLE_STYLES.map((hash) => `'sha256-${hash}'`).join(' ')}`,
    "img-src 'self' data:",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    ...(host === 'browser' ? ["connect-src 'self'", "worker-src 'self'"] : []),
  ].join('; ');

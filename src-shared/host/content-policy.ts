/** What a window may load. On the desktop it has no network at all. */
export const contentSecurityPolicy = (host: 'desktop' | 'browser'): string =>
  [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self' data:",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    ...(host === 'browser' ? ["connect-src 'self'", "worker-src 'self'"] : []),
  ].join('; ');

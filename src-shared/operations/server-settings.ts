import { z } from 'zod';
import { isLoopbackName } from '../client/server-url.ts';
import { ById, defineCall, Done, Id, Instant, text } from '../contract/call.ts';
import { providerAdmin } from '../contract/permissions.ts';
import { Email } from '../members/member.ts';

const PORT_RULE = 'A port is a number from 1 to 65535';

const Password = z
  .string()
  .max(1000)
  .optional()
  .describe('Left out or empty, the stored one stays, unless the server or the user name changes');

export const MailSecurity = z.enum(['starttls', 'tls', 'none']);
export type MailSecurity = z.output<typeof MailSecurity>;

export const MailServerInput = z
  .object({
    host: text(253)
      .toLowerCase()
      .regex(
        /^([\w-]+(\.[\w-]+)*\.?|[\da-f]*:[\da-f]*:[\da-f:.]*)$/,
        'Enter a host name or an address, without a port',
      ),
    port: z.int(PORT_RULE).min(1, PORT_RULE).max(65_535, PORT_RULE),
    security: MailSecurity,
    username: text(254).default(''),
    password: Password,
    from_address: Email,
    from_name: text(100).default('Picket'),
  })
  .refine(
    ({ security, username, host }) => security !== 'none' || !username || isLoopbackName(host),
    {
      path: ['security'],
      message: 'Signing in needs TLS or STARTTLS, or the password would be sent in clear',
    },
  );
export type MailServerInput = z.output<typeof MailServerInput>;

export const ProxyInput = z.object({
  url: text(500)
    .regex(/^[^@]*$/, 'Put the user name and password in their own fields')
    .refine(
      (url) =>
        url === '' || (/^https?:\/\/[^/?#]+\/?$/i.test(url) && z.url().safeParse(url).success),
      'Enter an address such as http://proxy.example:3128',
    )
    .describe('Empty for no proxy'),
  username: text(254).default(''),
  password: Password,
  skips_allowed_ranges: z.boolean().default(true),
});
export type ProxyInput = z.output<typeof ProxyInput>;

export const NetworkChange = z
  .object({
    internet_access: z.boolean(),
    allowed_ranges: z.array(text(60)).max(500).describe('Addresses, or ranges in CIDR form'),
    proxy: ProxyInput,
    certificate_authorities: text(200_000).describe('PEM certificates; empty for none'),
  })
  .partial();
export type NetworkChange = z.output<typeof NetworkChange>;

export const ServerSettings = z.object({
  mail: z
    .object({
      host: z.string(),
      port: z.int(),
      security: MailSecurity,
      username: z.string(),
      has_password: z.boolean(),
      from_address: z.string(),
      from_name: z.string(),
    })
    .nullable(),
  internet_access: z.boolean(),
  allowed_ranges: z.array(z.string()),
  proxy: z.object({
    url: z.string(),
    username: z.string(),
    has_password: z.boolean(),
    skips_allowed_ranges: z.boolean(),
  }),
  certificate_authorities: z.string(),
  certificates: z.array(z.object({ name: z.string(), expires_at: Instant })),
});
export type ServerSettings = z.output<typeof ServerSettings>;

export const Trial = z.object({
  ok: z.boolean(),
  message: z.string().describe('What happened, or the cause of the failure'),
});
export type Trial = z.output<typeof Trial>;

const UnsentMail = z.object({
  id: Id,
  recipient: z.string(),
  subject: z.string(),
  attempts: z.int(),
  failure: z.string().nullable(),
  next_attempt_at: Instant.nullable().describe('Null once it has been given up'),
});

export const serverSettingCalls = {
  getServerSettings: defineCall({
    summary: 'The mail and network settings, without their passwords',
    method: 'GET',
    path: '/api/v2/server/settings',
    permission: providerAdmin,
    reply: ServerSettings,
  }),
  setMailServer: defineCall({
    summary: 'Set the SMTP server',
    method: 'PUT',
    path: '/api/v2/server/mail',
    permission: providerAdmin,
    body: MailServerInput,
    reply: ServerSettings,
  }),
  removeMailServer: defineCall({
    summary: 'Stop sending mail',
    method: 'DELETE',
    path: '/api/v2/server/mail',
    permission: providerAdmin,
    reply: ServerSettings,
  }),
  testMailServer: defineCall({
    summary: 'Send a test mail with these settings, without saving them',
    method: 'POST',
    path: '/api/v2/server/mail/test',
    permission: providerAdmin,
    body: z.object({ server: MailServerInput, to: Email }),
    reply: Trial,
  }),
  changeNetworkSettings: defineCall({
    summary: 'Change internet access, allowed ranges, the proxy or the company CAs',
    method: 'PATCH',
    path: '/api/v2/server/network',
    permission: providerAdmin,
    body: NetworkChange,
    reply: ServerSettings,
  }),
  testNetworkSettings: defineCall({
    summary: 'Connect to an address as if this change had been saved',
    method: 'POST',
    path: '/api/v2/server/network/test',
    permission: providerAdmin,
    body: z.object({
      change: NetworkChange.default({}),
      address: text(500).describe('A URL, a host (tried with TLS on port 443), or host:port'),
    }),
    reply: Trial,
  }),
  listUnsentMail: defineCall({
    summary: 'The newest 50 mails that wait to be sent or were given up',
    method: 'GET',
    path: '/api/v2/server/outbox',
    permission: providerAdmin,
    reply: z.object({ items: z.array(UnsentMail), total: z.int() }),
  }),
  retryUnsentMail: defineCall({
    summary: 'Try every mail that has failed again now',
    method: 'POST',
    path: '/api/v2/server/outbox/retry',
    permission: providerAdmin,
    reply: Done,
  }),
  discardUnsentMail: defineCall({
    summary: 'Drop a mail that has not gone',
    method: 'DELETE',
    path: '/api/v2/server/outbox/{id}',
    permission: providerAdmin,
    params: ById,
    reply: Done,
  }),
};

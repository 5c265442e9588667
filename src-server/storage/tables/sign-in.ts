import type { SignInMethod } from '../../../src-shared/session/schemas.ts';
import type { FactorKind } from '../../../src-shared/sign-in/second-factor.ts';
import type { JoiningRole, SsoPurpose } from '../../../src-shared/sign-in/sso.ts';
import type { Flag, Json, Time } from './columns.ts';

export interface SignInTables {
  sessions: {
    id: string;
    user_id: string;
    kind: 'interactive' | 'api';
    method: SignInMethod;
    default_org_id: string | null;
    /** See `Principal`. */
    scope_org_id: string | null;
    scope_rights: Json | null;
    request_token_hash: string | null;
    /** What its owner called an API token, or the program that signed in. */
    name: string | null;
    /** When an API token expires. */
    ends_at: Time | null;
    /** A session that has timed out is kept for its watch token alone. */
    timed_out_at: Time | null;
    watch_hash: string | null;
    last_active_at: Time;
    created_at: Time;
  };
  tokens: {
    hash: string;
    session_id: string;
    kind: 'access' | 'refresh';
    issued_at: Time;
    expires_at: Time | null;
    replaced_at: Time | null;
    successor_salt: string | null;
  };
  /** It has no row until an admin changes a default. */
  session_settings: {
    workspace_id: string;
    session_management: Flag;
    system_activity: Flag;
    refresh_threshold: number;
  };
  /** The refresh tokens that a password change ended, so that their holders can be told why. */
  superseded_tokens: { hash: string; created_at: Time };
  /** An address without an account locks like one with, or the lock would tell them apart. */
  unknown_addresses: {
    hash: string;
    failed_attempts: number;
    locked_until: Time | null;
    created_at: Time;
  };
  /** The newest row also dates the current password. Its hash is null if there was none before. */
  former_passwords: {
    id: string;
    user_id: string;
    password_hash: string | null;
    replaced_at: Time;
  };
  password_policies: {
    org_id: string;
    rotate_password: Flag;
    password_rotate_days: number;
    reuse_password: number;
  };
  /** Leave to do one thing to an account, once. */
  tickets: {
    hash: string;
    purpose: 'reset' | 'link';
    user_id: string;
    /** It is void once the account has another address. */
    email: string;
    /** The admin who copied it, and what their session was confined to. */
    issued_by: string | null;
    issuer_scope_id: string | null;
    created_at: Time;
    expires_at: Time;
  };
  second_factors: {
    user_id: string;
    kind: FactorKind;
    /** Sealed: the authenticator's key, or the mailed code until it is used. */
    secret: string | null;
    issued_at: Time;
    /** The last 30-second step whose code was taken. */
    last_step: number | null;
    /** Null while it is being set up. */
    confirmed_at: Time | null;
  };
  recovery_codes: { user_id: string; hash: string };
  sso_configurations: {
    org_id: string;
    name: string;
    protocol: 'oidc' | 'saml';
    issuer: string;
    client_id: string | null;
    /** Sealed. */
    client_secret: string | null;
    sign_in_url: string | null;
    certificate: string | null;
    default_role: JoiningRole | null;
    revision: number;
    tested_at: Time | null;
  };
  sso_domains: { domain: string; org_id: string };
  sso_identities: { org_id: string; subject: string; user_id: string; created_at: Time };
  /** One trip to an identity provider. Any server of a team can take its next step. */
  sso_flows: {
    state_hash: string;
    org_id: string;
    purpose: SsoPurpose;
    /** The account to link, or the admin who is testing. */
    user_id: string | null;
    session_id: string | null;
    verifier_hash: string;
    salt: string;
    callback_url: string;
    return_url: string;
    answered_at: Time | null;
    code_hash: string | null;
    answer: Json | null;
    expires_at: Time;
  };
}

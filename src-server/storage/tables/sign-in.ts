import type { SignInMethod } from '../../../src-shared/session/schemas.ts';
import type { Json, Time } from './columns.ts';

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
}

export const REQUEST_TOKEN_HEADER = 'x-request-token';
export const AUTH_TYPE_HEADER = 'auth-type';
export const IDEMPOTENCY_HEADER = 'idempotency-key';

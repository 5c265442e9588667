/** What a window may call. None of these takes or returns a session's token. */
export const signInCalls = {};

/** Hosts make these; windows cannot. */
export const signInTokenCalls = {};

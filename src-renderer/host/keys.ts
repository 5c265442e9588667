/** `randomUUID` is missing from a page that is served without TLS. */
export const randomKey = (): string => crypto.getRandomValues(new Uint32Array(4)).join('-');

/** Tells this window from the user's others. */
export const WINDOW_ID = randomKey();

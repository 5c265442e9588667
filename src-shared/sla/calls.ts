export const slaCalls = {};

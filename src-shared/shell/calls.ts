export const shellCalls = {};

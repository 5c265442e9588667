export const presenceCalls = {};

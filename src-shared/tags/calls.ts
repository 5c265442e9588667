export const tagCalls = {};

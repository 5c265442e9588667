export const filterCalls = {};

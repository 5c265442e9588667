export const bulkCalls = {};

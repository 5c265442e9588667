export const relatedCalls = {};

export const handoverCalls = {};

export const bulkAndSla = ``;

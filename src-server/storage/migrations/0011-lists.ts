export const lists = ``;

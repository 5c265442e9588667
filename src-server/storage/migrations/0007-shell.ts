export const shell = ``;

export const events = ``;

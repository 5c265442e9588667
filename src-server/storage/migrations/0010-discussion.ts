export const discussion = ``;

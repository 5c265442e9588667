export const signIn = ``;

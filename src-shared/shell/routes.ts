export const isRecordId = (word: string): boolean =>
  /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/.test(word);

/** Whether a route shows one record alone, as `/events/ID` does and `/events/dark-web` does not. */
export const isRecordRoute = (route: string): boolean =>
  isRecordId(/^\/(?:incidents|events)\/([\w-]+)(?:[?#]|$)/.exec(route)?.[1] ?? '');

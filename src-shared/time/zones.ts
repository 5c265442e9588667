import { z } from 'zod';

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}

export const TimeZone = z.string().refine(isTimeZone, 'Not a time zone, such as Europe/Paris');

/** The date, as YYYY-MM-DD, that the calendars of a zone show. Swedish writes dates that way. */
export const dateIn = (timeZone: string, time: number): string =>
  new Date(time).toLocaleDateString('sv', { timeZone });

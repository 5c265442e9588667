import { Button, Dialog, DialogBody, DialogFooter, Switch } from '@blueprintjs/core';
import { type ReactNode, useEffect, useState } from 'react';
import { z } from 'zod';
import { useCommand } from '../commands/dispatch.ts';

const KEY = 'cookie_consent';
const VERSION = '1.0.2';

/** Consent to another version of the wording does not count. */
const Consent = z.object({ accepted_cookies: z.array(z.string()), version: z.literal(VERSION) });

function hasConsented(): boolean {
  try {
    return Consent.safeParse(JSON.parse(localStorage.getItem(KEY) ?? '')).success;
  } catch {
    return false;
  }
}

/** For browsers. The desktop app has no cookies. */
export function CookieConsent(): ReactNode {
  const [isAccepted, setAccepted] = useState(hasConsented);
  const [isOpen, setOpen] = useState(false);
  useCommand('showCookiePreferences', () => setOpen(true));
  useEffect(() => {
    const followOtherTabs = (): void => setAccepted(hasConsented());
    addEventListener('storage', followOtherTabs);
    return () => removeEventListener('storage', followOtherTabs);
  }, []);

  function accept(): void {
    setAccepted(true);
    setOpen(false);
    try {
      localStorage.setItem(
        KEY,
        JSON.stringify({ accepted_cookies: ['essential'], version: VERSION }),
      );
    } catch {
      // Storage can be refused. The question then comes again with the next page load.
    }
  }

  return (
    <>
      {!isAccepted && (
        <aside className="row cookie-notice" aria-label="Cookies">
          <span className="grow">Picket uses cookies only to keep you signed in.</span>
          <Button
            size="small"
            variant="minimal"
            text="Cookie preferences"
            onClick={() => setOpen(true)}
          />
          <Button size="small" text="Accept cookies" onClick={accept} />
        </aside>
      )}
      <Dialog title="Cookie preferences" isOpen={isOpen} onClose={() => setOpen(false)}>
        <DialogBody>
          <Switch checked disabled label="Essential, always on" />
          <p>
            These cookies hold your session, and signing in cannot work without them. Your browser
            also keeps your theme, your list layouts and your unsent drafts.
          </p>
          <p className="muted">There are no others. Nothing goes to a third party.</p>
        </DialogBody>
        <DialogFooter
          actions={<Button intent="primary" text="Save preferences" onClick={accept} />}
        />
      </Dialog>
    </>
  );
}

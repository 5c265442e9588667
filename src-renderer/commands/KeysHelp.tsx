import { Dialog, DialogBody, KeyComboTag } from '@blueprintjs/core';
import { type ReactNode, useState } from 'react';
import { COMMAND_LIST, SECTIONS } from '../../src-shared/commands/registry.ts';
import { labelOf, useCommand } from './dispatch.ts';

export function KeysHelp(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  useCommand('showKeys', () => setOpen(true));
  return (
    <Dialog
      className="keys-help"
      title="Keyboard shortcuts"
      isOpen={isOpen}
      onClose={() => setOpen(false)}
    >
      <DialogBody tabIndex={0}>
        <div className="sections">
          {SECTIONS.map((section) => (
            <section key={section}>
              <h2 className="label">{section}</h2>
              {COMMAND_LIST.filter((command) => command.section === section).map(
                ({ id, keys }) =>
                  keys && (
                    <div key={id} className="row spread">
                      {labelOf(id)}
                      <KeyComboTag combo={keys} />
                    </div>
                  ),
              )}
            </section>
          ))}
        </div>
      </DialogBody>
    </Dialog>
  );
}

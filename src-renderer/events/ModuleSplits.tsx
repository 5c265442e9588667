import { Button, Icon } from '@blueprintjs/core';
import { zodResolver } from '@hookform/resolvers/zod';
import type { ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import { Link } from 'react-router';
import { NewSplit } from '../../src-shared/events/calls.ts';
import { MODULE_NAMES, ModuleKey } from '../../src-shared/events/modules.ts';
import { useCall, useWrite } from '../data/calls.ts';
import { SelectField } from '../forms/fields.tsx';
import { Field } from '../forms/Form.tsx';
import { FormDialog } from '../forms/FormDialog.tsx';
import { toastError } from '../shell/toasts.ts';

const DAY_IN_UTC = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeZone: 'UTC' });

/** Says where the rest of a module's findings are, on both sides of a split. */
export function SplitBanners({ module }: { module: ModuleKey }): ReactNode {
  const splits = useCall('listModuleSplits', {}).data?.splits ?? [];
  return splits
    .filter((split) => split.module === module || split.from_module === module)
    .map(({ module: newer, from_module: older, split_at }) => {
      const [other, side, word] =
        newer === module ? ([older, '<', 'Earlier'] as const) : ([newer, '>=', 'Later'] as const);
      const search = new URLSearchParams({ q: `seen:${side}${split_at}` });
      return (
        <div key={newer} className="row event-split" role="note">
          <Icon icon="fork" size={14} />
          <span>
            The {MODULE_NAMES[newer]} module was split from {MODULE_NAMES[older]} on{' '}
            {DAY_IN_UTC.format(new Date(split_at))} at 00:00:00 UTC.{' '}
            <Link to={`/events/${other}?${search.toString()}`}>
              {word} findings are in {MODULE_NAMES[other]}
            </Link>
          </span>
        </div>
      );
    });
}

export function SplitDialog({
  module,
  onClose,
}: {
  module: ModuleKey;
  onClose: () => void;
}): ReactNode {
  const split = useCall('listModuleSplits', {}).data?.splits.find((it) => it.module === module);
  const others = ModuleKey.options.filter((key) => key !== module);
  const setting = useWrite('setModuleSplit');
  const removal = useWrite('removeModuleSplit');
  const params = { module };
  const form = useForm({
    resolver: zodResolver(NewSplit),
    defaultValues: {
      from_module: split?.from_module ?? others[0] ?? module,
      date: split?.split_at.slice(0, 10) ?? '',
    },
  });
  const remove = (): void =>
    void removal
      .mutateAsync({ params })
      .then(onClose, (error: unknown) => toastError('Failed to remove the banner', error));
  return (
    <FormDialog
      title={`When ${MODULE_NAMES[module]} was split off`}
      action="Save"
      {...{ form, onClose }}
      onSubmit={(body) => setting.mutateAsync({ params, body }).then(onClose)}
    >
      <p className="muted">
        If your sources once filed these findings under another module, both pages can say so. No
        event is moved.
      </p>
      <SelectField
        name="from_module"
        label="Split from"
        choices={others.map((value) => ({ value, label: MODULE_NAMES[value] }))}
      />
      <Field name="date" label="Day" type="date" help="From 00:00:00 UTC." />
      {split && (
        <Button
          variant="outlined"
          size="small"
          icon="trash"
          text="Remove the banner"
          onClick={remove}
        />
      )}
    </FormDialog>
  );
}

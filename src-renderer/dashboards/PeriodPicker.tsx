import { HTMLSelect } from '@blueprintjs/core';
import { zodResolver } from '@hookform/resolvers/zod';
import { type ReactNode, useState } from 'react';
import { useForm } from 'react-hook-form';
import { useSearchParams } from 'react-router';
import { z } from 'zod';
import {
  type Period,
  Range,
  rangeName,
  Trend,
  TREND_NAMES,
  USUAL_RANGES,
} from '../../src-shared/dashboards/period.ts';
import { choicesOf } from '../forms/choices.ts';
import { CUSTOM_RANGE, DaysDialog, type RangeDialogProps } from '../forms/DaysDialog.tsx';
import { SelectField } from '../forms/fields.tsx';
import { Field } from '../forms/Form.tsx';
import { FormDialog } from '../forms/FormDialog.tsx';
import { timeZone } from '../shell/Time.tsx';

export interface PeriodView {
  period: Period;
  set: (change: Record<string, string>) => void;
}

/** The route holds the period. Without one there, it is the dashboard's own. */
export function usePeriod(usual: Pick<Period, 'range' | 'trend'>): PeriodView {
  const [params, setParams] = useSearchParams();
  return {
    period: {
      range: Range.catch(usual.range).parse(params.get('range')),
      trend: Trend.catch(usual.trend).parse(params.get('trend')),
      time_zone: timeZone(),
    },
    set: (change) => setParams({ ...Object.fromEntries(params), ...change }),
  };
}

export function PeriodPicker({ period, set }: PeriodView): ReactNode {
  const [asking, setAsking] = useState<'last' | 'custom'>();
  const ranges = [...new Set([...USUAL_RANGES, 'all', period.range])];
  const dialog = {
    onClose: () => setAsking(undefined),
    onRange: (range: string) => set({ range }),
  };
  return (
    <>
      <HTMLSelect
        aria-label="Date range"
        title={`Whole days in ${period.time_zone}`}
        value={period.range}
        options={[
          ...ranges.map((value) => ({ value, label: rangeName(value) })),
          { value: 'last', label: 'Last N…' },
          CUSTOM_RANGE,
        ]}
        onChange={({ currentTarget: { value } }) =>
          value === 'last' || value === 'custom' ? setAsking(value) : set({ range: value })
        }
      />
      <HTMLSelect
        aria-label="Trend view"
        value={period.trend}
        options={choicesOf(TREND_NAMES)}
        onChange={({ currentTarget }) => set({ trend: currentTarget.value })}
      />
      {asking === 'last' && <LastDialog {...dialog} />}
      {asking === 'custom' && <DaysDialog {...dialog} />}
    </>
  );
}

const Length = z.object({
  amount: z
    .string()
    .trim()
    .regex(/^[1-9]\d{0,2}$/, 'Enter a whole number from 1 to 999'),
  unit: z.string(),
});

function LastDialog({ onRange, onClose }: RangeDialogProps): ReactNode {
  const form = useForm({ resolver: zodResolver(Length), defaultValues: { amount: '', unit: 'd' } });
  return (
    <FormDialog
      title="The last days, months or years"
      action="Show"
      form={form}
      onClose={onClose}
      onSubmit={async ({ amount, unit }) => {
        onRange(amount + unit);
        onClose();
      }}
    >
      <Field name="amount" label="How many" inputMode="numeric" autoFocus />
      <SelectField
        name="unit"
        label="Of"
        choices={choicesOf({ d: 'Days', mo: 'Months', y: 'Years' })}
      />
    </FormDialog>
  );
}

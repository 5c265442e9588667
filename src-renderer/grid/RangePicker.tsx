import { type ReactNode, useState } from 'react';
import { Range, rangeName, USUAL_RANGES } from '../../src-shared/dashboards/period.ts';
import { CUSTOM_RANGE, DaysDialog } from '../forms/DaysDialog.tsx';
import { Picker } from '../forms/Picker.tsx';

/** A date range as a list's route holds it. */
export const RangeParam = Range.optional().catch(undefined);

interface Props {
  name: string;
  /** It may be any range, as a dashboard's figure leads here with its own. */
  selected: string | undefined;
  onPick: (range: string | undefined) => void;
}

export function RangePicker({ onPick, ...props }: Props): ReactNode {
  const [isAsking, setAsking] = useState(false);
  const ranges = new Set([...USUAL_RANGES, props.selected ?? []].flat());
  const choices = [...ranges].map((value) => ({ value, label: rangeName(value) }));
  return (
    <>
      <Picker
        {...props}
        choices={[{ value: undefined, label: 'Any time' }, ...choices, CUSTOM_RANGE]}
        onPick={(range) => (range === CUSTOM_RANGE.value ? setAsking(true) : onPick(range))}
      />
      {isAsking && <DaysDialog onClose={() => setAsking(false)} onRange={onPick} />}
    </>
  );
}

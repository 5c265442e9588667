import { z } from 'zod';
import { formatTarget, parseTarget } from '../../src-shared/sla/durations.ts';
import { SlaPolicy, type Targets } from '../../src-shared/sla/policy.ts';

const Duration = z
  .string()
  .refine((typed) => !typed.trim() || parseTarget(typed) !== null, 'Such as 30m, 4h or 1h 30m')
  .transform(parseTarget);

const TypedTargets = z.object({
  acknowledge: Duration,
  resolve: Duration,
  business_hours: z.boolean(),
});

/** The policy as it is typed. */
export const PolicyForm = z
  .object({
    targets: z.object({ P0: TypedTargets, P1: TypedTargets, P2: TypedTargets }),
    hours: z.object({
      days: z.array(z.string()).transform((days) => days.map(Number)),
      from: z.string().transform((time) => time.trim().padStart(5, '0')),
      to: z.string().transform((time) => time.trim().padStart(5, '0')),
      holidays: z
        .string()
        .transform((typed) => [...new Set(typed.split(/[\s,;]+/).filter(Boolean))].sort())
        .superRefine((dates, context) => {
          const bad = dates.find((date) => !z.iso.date().safeParse(date).success);
          if (bad) context.addIssue(`"${bad}" is not a date written as YYYY-MM-DD`);
        }),
    }),
    p0_unacknowledged: Duration,
    escalate_to: z.array(z.string()),
  })
  .pipe(SlaPolicy);

const typed = (minutes: number | null): string => (minutes ? formatTarget(minutes) : '');

const typedTargets = (it: Targets): z.input<typeof TypedTargets> => ({
  ...it,
  acknowledge: typed(it.acknowledge),
  resolve: typed(it.resolve),
});

export const formOf = ({ targets, hours, ...policy }: SlaPolicy): z.input<typeof PolicyForm> => ({
  targets: {
    P0: typedTargets(targets.P0),
    P1: typedTargets(targets.P1),
    P2: typedTargets(targets.P2),
  },
  hours: { ...hours, days: hours.days.map(String), holidays: hours.holidays.join(', ') },
  p0_unacknowledged: typed(policy.p0_unacknowledged),
  escalate_to: policy.escalate_to,
});

/** What the form starts from where there is no policy yet. */
export const SUGGESTED: SlaPolicy = {
  targets: {
    P0: { acknowledge: 30, resolve: 4 * 60, business_hours: false },
    P1: { acknowledge: 4 * 60, resolve: 24 * 60, business_hours: true },
    P2: { acknowledge: 8 * 60, resolve: 80 * 60, business_hours: true },
  },
  hours: { days: [1, 2, 3, 4, 5], from: '09:00', to: '17:00', holidays: [] },
  p0_unacknowledged: 15,
  escalate_to: [],
};

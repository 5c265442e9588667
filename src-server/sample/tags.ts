import type { NewTag } from '../../src-shared/tags/calls.ts';

type SampleTag = Omit<NewTag, 'parent_id'>;

/** Some of the sample findings' tags are left out, to be adopted. */
export const SAMPLE_TAGS: (SampleTag & { children: SampleTag[] })[] = [
  {
    name: 'threat',
    title: 'Threat',
    description: 'What the adversary is doing.',
    category_type: 'category',
    filter_name: 'Threat',
    is_for_dashboard: true,
    children: [
      { name: 'phishing', display_type: 'danger', is_alert_group_by: true },
      { name: 'impersonation', display_type: 'warning' },
      { name: 'malware', display_type: 'danger' },
      { name: 'carding', menu_key: 'card-leaks' },
    ],
  },
  {
    name: 'exposure',
    description: 'Something of ours that outsiders can reach.',
    children: [{ name: 'secret', display_type: 'warning' }, { name: 'git' }, { name: 'rdp' }],
  },
  {
    name: 'sharing',
    title: 'Sharing',
    description: 'Who may be told. An event has one of these.',
    category_type: 'category',
    value_type: 'single',
    children: [
      { name: 'tlp-red', title: 'TLP:RED', display_type: 'danger' },
      { name: 'tlp-amber', title: 'TLP:AMBER', display_type: 'warning' },
      { name: 'tlp-green', title: 'TLP:GREEN', display_type: 'good' },
    ],
  },
];

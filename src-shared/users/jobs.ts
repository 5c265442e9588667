/** The departments and job titles that a profile can name. */
export const DEPARTMENTS = [
  {
    id: 'security-operations',
    name: 'Security operations',
    titles: ['SOC analyst', 'Senior SOC analyst', 'Incident responder', 'SOC manager'],
  },
  {
    id: 'threat-intelligence',
    name: 'Threat intelligence',
    titles: ['Threat analyst', 'Threat researcher', 'Intelligence lead'],
  },
  {
    id: 'information-security',
    name: 'Information security',
    titles: ['Security engineer', 'Security architect', 'Penetration tester', 'CISO'],
  },
  {
    id: 'it',
    name: 'IT',
    titles: ['System administrator', 'Network engineer', 'IT manager', 'CIO'],
  },
  { id: 'engineering', name: 'Engineering', titles: ['Developer', 'DevOps engineer', 'CTO'] },
  {
    id: 'risk',
    name: 'Risk and compliance',
    titles: ['Auditor', 'Compliance officer', 'Fraud analyst', 'Vendor risk manager'],
  },
  { id: 'legal', name: 'Legal and brand', titles: ['Counsel', 'Brand protection manager'] },
  { id: 'management', name: 'Management', titles: ['Account manager', 'Director', 'CEO'] },
];

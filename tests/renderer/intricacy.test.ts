import { expect, test } from 'vitest';
import { isTooIntricate } from '../../src-renderer/comments/intricacy.ts';

test('Markdown that people write is parsed, and what would freeze a window is not', () => {
  const table = `| Host | Port |\n|-|-|\n${'| a.example | **443** |\n'.repeat(100)}`;
  const lists = '1. Step\n   - > detail\n'.repeat(50);
  const hostile = [
    '- '.repeat(100),
    '1. '.repeat(100),
    '['.repeat(5000),
    `${'|-'.repeat(500)}\r${'a\r'.repeat(500)}`,
  ];
  expect([table, lists].map(isTooIntricate)).toEqual([false, false]);
  expect(hostile.map(isTooIntricate)).toEqual([true, true, true, true]);
});

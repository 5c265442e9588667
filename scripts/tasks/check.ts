/** The formatter's check, the linter on all code, and the type checker on the source. */
import { runTool } from '../programs.ts';

const PROJECTS = ['src-shared', 'src-server', 'src-main', 'src-preload', 'src-renderer', 'scripts'];

await runTool('prettier', 'prettier', ['--check', '--log-level', 'warn', '.']);
await runTool('oxlint', 'oxlint', ['--type-aware', '--deny-warnings']);
for (const project of PROJECTS) await runTool('typescript', 'tsc', ['-p', project]);
console.log('Formatting, lint and types are clean.');

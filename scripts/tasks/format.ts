import { runTool } from '../programs.ts';

await runTool('prettier', 'prettier', ['--write', '--log-level', 'warn', '.']);

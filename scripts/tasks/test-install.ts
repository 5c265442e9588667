/** Installs the package elsewhere, as users do, and tries it. It needs the npm registry. */
import { runTool } from '../programs.ts';

await runTool('vitest', 'vitest', ['run', '--project', 'install']);

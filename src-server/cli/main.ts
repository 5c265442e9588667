/** The entry point of `picket`. */
import { keepHeapsSmall, trimHeapWhenIdle } from '../process/heap.ts';

// A launcher or supervisor holds this channel open. If it dies, even by SIGKILL, so do we.
process.once('disconnect', () => process.emit('SIGTERM') || process.exit(1));
process.channel?.unref();

// It slows a start, so the app's own server leaves it until its jobs begin.
if (!process.argv.includes('--supervised')) keepHeapsSmall();
trimHeapWhenIdle();

// Loaded only now, or the heap would have grown already.
await (await import('./program.ts')).runProgram();

import { defineConfig } from '@playwright/test';

const { PICKET_TEST_CHROMIUM, PICKET_TEST_ELECTRON } = process.env;

// `npm test` finds these programs, and names any suite that it has to leave out.
export default defineConfig({
  testDir: 'tests',
  timeout: 180_000,
  expect: { timeout: 15_000 },
  // Much of their time goes on waiting for real time-outs and restarts.
  workers: 2,
  fullyParallel: true,
  forbidOnly: true,
  reporter: 'list',
  projects: [
    ...(PICKET_TEST_ELECTRON ? [{ name: 'electron', testMatch: 'app/desktop*.spec.ts' }] : []),
    {
      name: 'chromium',
      testMatch: PICKET_TEST_CHROMIUM ? 'app/browser*.spec.ts' : [],
      use: {
        actionTimeout: 15_000,
        viewport: { width: 1280, height: 800 },
        launchOptions: {
          executablePath: PICKET_TEST_CHROMIUM,
          args: ['--disable-quic', '--disable-gpu'],
        },
      },
    },
  ],
});

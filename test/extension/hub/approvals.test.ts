import { existsSync } from 'node:fs';
import { expect, it } from 'vitest';
import { hasCommandStarted } from '../../../extension/hub/probes/approvals';
import { until } from '../../support/scratch';
import { scratch } from '../../support/testing';

// The macOS way, through pgrep and ps, works on Linux too.
const ways = process.platform === 'linux' ? ['linux', 'darwin'] : ['darwin'];

it.skipIf(!existsSync('/usr/bin/pgrep')).each(ways)(
  'the %s way tells a command that began after the wait from older and foreign ones',
  async (platform) => {
    const script =
      "require('child_process').spawn('sleep', ['60'], { env: { PATH: process.env.PATH, THREAD: 'ours' } })";
    const { pid } = scratch().spawn(process.execPath, ['-e', script]);
    const startedAfter = (at, id, shared) =>
      hasCommandStarted({ id, process: { pid, shared }, waits: [{ at }] }, platform);
    const before = Date.now() - 5000;
    await until(() => startedAfter(before, 'any', false));
    expect(await startedAfter(Date.now(), 'any', false)).toBe(false);
    await until(() => startedAfter(before, 'ours', true));
    expect(await startedAfter(before, 'another-session', true)).toBe(false);
  },
);

import spawn from 'cross-spawn';
import { expect, it, onTestFinished, vi } from 'vitest';
import { startProgram } from '../../pets/base/programs';

vi.mock('cross-spawn', { spy: true });

it("on Windows, a batch file gets the system's cmd even when ComSpec is not set", () => {
  const { platform } = process;
  Object.defineProperty(process, 'platform', { value: 'win32' });
  onTestFinished(() => Object.defineProperty(process, 'platform', { value: platform }) && vi.unstubAllEnvs());
  vi.stubEnv('ComSpec', '').stubEnv('SystemRoot', 'D:\\Win');
  vi.mocked(spawn).mockImplementationOnce(() => process.env.ComSpec);
  expect(startProgram(['C:\\npm.cmd'], {})).toBe('D:\\Win\\System32\\cmd.exe');
});

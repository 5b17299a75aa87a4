import { diagnose, formatDiagnosis } from '../../agents/setup/doctor';
import { cliHost, projectFolder } from './host';

export async function doctor({ cwd, json }: { cwd?: string; json?: boolean }): Promise<void> {
  const diagnosis = await diagnose({ ...cliHost(), projects: [projectFolder(cwd)] });
  const { sections, ...summary } = diagnosis;
  console.log(json ? JSON.stringify({ ...summary, ...sections }, null, 2) : formatDiagnosis(diagnosis));
  if (!diagnosis.ok) process.exitCode = 1;
}

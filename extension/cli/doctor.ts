import { diagnose, formatDiagnosis } from '../../agents/setup/doctor';
import { canBeProject } from '../../agents/setup/scope';
import { cliEnv, projectFolder } from './setup-env';

export async function doctor({ cwd, json }: { cwd?: string; json?: boolean }): Promise<void> {
  const env = cliEnv();
  const diagnosis = await diagnose({
    ...env,
    projects: [projectFolder(cwd)].filter((folder) => canBeProject(env.machine, folder)),
  });
  const { sections, ...summary } = diagnosis;
  console.log(json ? JSON.stringify({ ...summary, ...sections }, null, 2) : formatDiagnosis(diagnosis));
  if (!diagnosis.ok) process.exitCode = 1;
}

import path from 'node:path';
import type { BackgroundJobs } from '../../agent';

export const claudeJobs: BackgroundJobs = {
  attach(job, statusPath, userHome) {
    const config = path.dirname(statusPath);
    // Naming the usual folder is not the same as naming none: it moves `.claude.json`.
    const isUsual = config === path.join(userHome, '.claude');
    return { args: ['attach', job], env: isUsual ? undefined : { CLAUDE_CONFIG_DIR: config } };
  },
  attachedTo: (commandLine) => /claude\S* attach "?([^"]+)/.exec(commandLine)?.[1],
};

import { flagsOn, PLATFORM } from './common';
import { OFFLINE, offlineConfig, openCode1 } from './opencode';

export const kilo = {
  ...openCode1,
  name: 'Kilo',
  id: 'kilo',
  program: `@kilocode/cli-${PLATFORM}/bin/kilo`,
  prepare(scratch, url) {
    scratch.write('.config/kilo/kilo.json', {
      ...offlineConfig(url),
      snapshot: false,
      permission: { bash: { '*': 'allow', 'touch *': 'ask' } },
    });
    const off = [...OFFLINE, 'SESSION_INGEST', 'SHARE', 'PRESENCE', 'CODEBASE_INDEXING'];
    return { ...flagsOn(...off.map((name) => `KILO_DISABLE_${name}`)), KILO_TELEMETRY_LEVEL: 'off' };
  },
};

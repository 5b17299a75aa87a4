import type { Row } from '../../window/model';
import type { WindowServices } from '../../window/services';
import type { Handlers } from '../handlers';

export function pushCommands(_services: WindowServices): Handlers {
  return { setPushAddress() {}, sendTestPush() {}, removePushAddress() {} };
}

export async function pushWait(_services: WindowServices, _row: Row): Promise<void> {}

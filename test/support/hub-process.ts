// A window in a process of its own, for tests that kill or freeze the hub. It prints a line once it is attached.
import { thisMachine } from '../../pets/base/machine';
import { HeadlessWindow } from './window';

const window = new HeadlessWindow(thisMachine());
const first = window.model.changed.on(() => {
  first.dispose();
  console.log(window.link.isHub ? 'hub' : 'attached');
});
void window.link.connect();
process.stdin.resume();

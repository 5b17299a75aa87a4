export const PLATFORM = `${process.platform}-${process.arch}`;
export const [BUG, FIX] = ['a - b', 'a + b'];
export const KEY = 'made-up-key-00000000000000000000';
export const flagsOn = (...names) => Object.fromEntries(names.map((name) => [name, '1']));

import { buildArt } from './build';

const outDir = process.argv[2];
if (outDir) {
  buildArt(outDir).catch((error: unknown) => {
    console.error(error);
    process.exitCode = 1;
  });
} else {
  console.error('Usage: tsx pets/art/main.ts <outDir>');
  process.exitCode = 2;
}

import sharp, { type Sharp } from 'sharp';

/**
 * Every silhouette ends in the outline colour. Continuing that colour under the transparent pixels leaves
 * the lossy coder no edge to spend bytes on there, which pays for sharper colour inside the size limit.
 */
export async function encodeSheet(svg: string, outlineColour: string): Promise<Buffer> {
  const { data, info } = await sharp(Buffer.from(svg)).raw().toBuffer({ resolveWithObject: true });
  const { width, height } = info;
  const rendered = (): Sharp => sharp(data, { raw: { width, height, channels: 4 } });
  const colour = await rendered().flatten({ background: outlineColour }).raw().toBuffer();
  const alpha = await rendered().extractChannel('alpha').raw().toBuffer();
  return sharp(colour, { raw: { width, height, channels: 3 } })
    .joinChannel(alpha, { raw: { width, height, channels: 1 } })
    .webp({ quality: 50, alphaQuality: 20, effort: 5, exact: true, smartSubsample: true })
    .toBuffer();
}

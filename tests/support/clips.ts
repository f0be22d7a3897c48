// Small clips, made with ffmpeg.
import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import sharp from 'sharp';
import { locate } from '../../scripts/toolchain/system-packages.ts';
import { seeded } from './random.ts';
import { scene, scratch } from './scenes.ts';

export const ffmpeg = (options, cwd?) =>
  promisify(execFile)(locate('ffmpeg'), ['-v', 'error', '-y', ...options], { cwd });

const ENCODERS = {
  avc: 'libx264 -preset ultrafast -pix_fmt yuv420p',
  hevc: 'libx265 -preset ultrafast -pix_fmt yuv420p -tag:v hvc1 -x265-params log-level=none:pools=none',
  vp8: 'libvpx -deadline realtime -pix_fmt yuv420p',
  vp9: 'libvpx-vp9 -deadline realtime -pix_fmt yuv420p',
  mjpeg: 'mjpeg -pix_fmt yuvj420p',
  mpeg4: 'mpeg4 -pix_fmt yuv420p',
};

/**
 * The bytes of a clip that shows each of `shots`, which are sharp pipelines of one size, for `each` seconds.
 * It has ten frames and one key frame a second. `tags` are written as Apple's keys where a name has a dot,
 * and `options` go to ffmpeg last.
 */
export async function clip({
  shots = [scene()],
  each = 1,
  type = 'mp4',
  codec = type === 'webm' ? 'vp8' : type === 'avi' ? 'mjpeg' : 'avc',
  hasSound = false,
  tags = {},
  options = [],
} = {}) {
  const { path, remove } = scratch();
  await Promise.all(
    shots.map((shot, at) =>
      shot
        .clone()
        .removeAlpha()
        .png()
        .toFile(join(path, `${at}.png`)),
    ),
  );
  await ffmpeg(
    [
      ...`-framerate 1/${each} -i %d.png`.split(' '),
      ...(hasSound ? ['-f', 'lavfi', '-i', 'sine=440'] : []),
      ...`-t ${shots.length * each} -r 10 -vsync cfr -g 10 -threads 1 -fflags +bitexact -c:v ${ENCODERS[codec]}`.split(
        ' ',
      ),
      ...Object.entries(tags).flatMap(([name, value]) => ['-metadata', `${name}=${value}`]),
      ...(Object.keys(tags).some((name) => name.includes('.')) ? ['-movflags', 'use_metadata_tags'] : []),
      ...options,
      `clip.${type}`,
    ],
    path,
  );
  const bytes = readFileSync(join(path, `clip.${type}`));
  remove();
  return bytes;
}

/** As an iPhone tags the clip of a Live Photo. */
export const liveClip = (liveId, more = {}) =>
  clip({
    type: 'mov',
    each: 2,
    ...more,
    tags: { 'com.apple.quicktime.content.identifier': liveId, ...more.tags },
  });

/** Blotches with fine detail, which a blur takes away. Each number gives another scene. */
export async function shot(number, { width = 240, height = 180 } = {}) {
  const random = seeded(1000 + 77 * number);
  const blocks = (across, down) =>
    sharp(Buffer.from(Array.from({ length: 3 * across * down }, () => random.below(256))), {
      raw: { width: across, height: down, channels: 3 },
    }).resize(width, height, { kernel: 'nearest', fit: 'fill' });
  const grain = await blocks(width / 6, height / 6)
    .png()
    .toBuffer();
  return sharp(
    await blocks(4, 3)
      .composite([{ input: grain, blend: 'overlay' }])
      .png()
      .toBuffer(),
  );
}

/** The mean difference of two pictures' levels, at a small size. Either may be a file's bytes. */
export async function differenceOf(...pictures) {
  const [a, b] = await Promise.all(
    pictures.map(async (it) =>
      sharp(it instanceof Uint8Array ? it : await it.clone().png().toBuffer())
        .removeAlpha()
        .resize(16, 16, { fit: 'fill' })
        .raw()
        .toBuffer(),
    ),
  );
  return a.reduce((sum, level, at) => sum + Math.abs(level - b[at]), 0) / a.length;
}

/** ffmpeg's options for an HDR clip that looks as its shots do. */
export const inHdr = (transfer) =>
  `-vf format=gbrp,zscale=tin=iec61966-2-1:pin=bt709:min=gbr:t=${transfer}:p=bt2020:m=bt2020nc:r=tv:npl=203 -pix_fmt yuv420p10le -color_primaries bt2020 -color_trc ${transfer} -colorspace bt2020nc`.split(
    ' ',
  );

/** As a phone that was held upright writes it: the track's matrix gives a quarter turn clockwise. */
export function turnedQuarter(bytes) {
  const turned = Buffer.from(bytes);
  const matrix = turned.indexOf('tkhd') + 44;
  for (const [at, value] of [0, 1, 0, -1, 0].entries()) turned.writeInt32BE(value << 16, matrix + 4 * at);
  return turned;
}

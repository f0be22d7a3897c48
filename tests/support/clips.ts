// Small clips, made with ffmpeg.
import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { locate } from '../../scripts/toolchain/system-packages.ts';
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

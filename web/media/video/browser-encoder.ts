// Encodes a video anew with WebCodecs.
import {
  type AudioCodec,
  BufferTarget,
  Conversion,
  type ConversionVideoOptions,
  canEncodeVideo,
  getFirstEncodableAudioCodec,
  Output,
  Quality,
  type VideoCodec,
  type VideoSample,
} from 'mediabunny';
import { formatFor, type Tracks, withTracks } from './bare-video.ts';
import type { Encoder, Encoding } from './public-video.ts';
import { damaged } from './ranges.ts';

/** The better first. Browsers on Linux have no encoder for AAC. */
const PICTURE_CODECS: VideoCodec[] = ['avc', 'vp9', 'vp8'];
const SOUND = { numberOfChannels: 2, sampleRate: 48_000 };

async function codecsFor(
  { video, audio, isSpliced }: Tracks,
  { pictures }: Encoding,
): Promise<{ pictures: VideoCodec; sound?: AudioCodec } | undefined> {
  if (isSpliced || (pictures && !(await video.canDecode()))) return undefined;
  for (const codec of pictures ? PICTURE_CODECS : (['avc'] as const)) {
    if (pictures && !(await canEncodeVideo(codec, { width: pictures.width, height: pictures.height })))
      continue;
    if (!audio) return { pictures: codec };
    if (codec === 'avc' && (await audio.getCodec()) === 'aac') return { pictures: codec, sound: 'aac' };
    // Opus in MP4 is too new for some browsers, so it serves only where the pictures stay as they are.
    const choices: AudioCodec[] = codec !== 'avc' ? ['opus'] : pictures ? ['aac'] : ['aac', 'opus'];
    const sound = (await audio.canDecode()) && (await getFirstEncodableAudioCodec(choices, SOUND));
    if (sound) return { pictures: codec, sound };
  }
  return undefined;
}

/** A canvas takes HDR colours into sRGB. */
function drawn(width: number, height: number): ConversionVideoOptions {
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext('2d', { alpha: false }) as OffscreenCanvasRenderingContext2D;
  const process = (sample: VideoSample) => {
    sample.draw(context, 0, 0, width, height);
    return canvas;
  };
  return { process, processedWidth: width, processedHeight: height };
}

async function encoded(tracks: Tracks, encoding: Encoding): Promise<Blob> {
  const { pictures, soundBitrate, isHdr } = encoding;
  const codecs = await codecsFor(tracks, encoding);
  if (!codecs) throw damaged();
  const { input, video, audio, start, endOf } = tracks;
  const output = new Output({ format: formatFor(codecs.pictures), target: new BufferTarget() });
  const end = Math.min(endOf(video), endOf(audio ?? video));
  const conversion = await Conversion.init({
    input,
    output,
    tracks: 'primary',
    tags: {},
    showWarnings: false,
    trim: { start, ...(Number.isFinite(end) && { end }) },
    video: pictures && {
      codec: codecs.pictures,
      quality: new Quality({ bitrate: pictures.bitrate }),
      forceTranscode: true,
      allowTransformationMetadata: false,
      width: pictures.width,
      height: pictures.height,
      fit: 'fill',
      ...(isHdr && drawn(pictures.width, pictures.height)),
    },
    audio:
      (await audio?.getCodec()) === codecs.sound
        ? undefined
        : { codec: codecs.sound, quality: new Quality({ bitrate: soundBitrate }), ...SOUND },
  });
  if (conversion.utilizedTracks.length < (audio ? 2 : 1)) throw damaged();
  await conversion.execute();
  return new Blob([output.target.buffer as ArrayBuffer]);
}

export const browserEncoder: Encoder = {
  codecFor: async (file, encoding) => (await withTracks(file, (it) => codecsFor(it, encoding)))?.pictures,
  encode: async (file, encoding) => (await withTracks(file, (it) => encoded(it, encoding))) as Blob,
  lack: 'this browser can’t convert it',
};

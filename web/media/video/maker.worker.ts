import { expose, transfer } from 'comlink';
import { browserEncoder } from './browser-encoder.ts';
import { type VideoMaker, videoMaker } from './public-video.ts';

const { plan, make } = videoMaker(browserEncoder);

expose({
  plan,
  make: (file, planned) => make(file, planned).then((bytes) => transfer(bytes, [bytes.buffer])),
} satisfies VideoMaker);

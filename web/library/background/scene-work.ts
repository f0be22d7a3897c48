import { FRAMES } from '../../catalogue/video.ts';
import { Runner } from './runner.ts';

/** To ask for a video's file is to have its frames made and stored, so nothing is left to do with them. */
export const scenesRunner = new Runner({
  name: 'Scenes',
  isQuiet: true,
  kind: {
    name: FRAMES.name,
    needs: 'file',
    costMs: 150,
    start: async () => async (records) => records,
    put: async () => {},
  },
});

import { expose } from 'comlink';
import createImaging from '#wasm/imaging';
import type { Answer } from '../pool.ts';
import { Refusal } from '../refusal.ts';
import type { ImportedPhoto } from '../target.ts';

export type Reading =
  { kind: 'photo'; photo: Omit<ImportedPhoto, 'locations'> } | { kind: 'video' | 'other' };

const imaging = createImaging();
const answer = <Value>(value: Value): Answer<Value> => ({ value, bloated: false });

function draw(bitmap: ImageBitmap, width: number, height: number): OffscreenCanvasRenderingContext2D {
  const context = new OffscreenCanvas(width, height).getContext('2d') as OffscreenCanvasRenderingContext2D;
  context.imageSmoothingQuality = 'high';
  context.drawImage(bitmap, 0, 0, width, height);
  return context;
}

async function encode(bitmap: ImageBitmap, side: number): Promise<Uint8Array<ArrayBuffer>> {
  const scale = Math.min(1, side / Math.max(bitmap.width, bitmap.height));
  const { canvas } = draw(bitmap, Math.ceil(bitmap.width * scale), Math.ceil(bitmap.height * scale));
  return new Uint8Array(await (await canvas.convertToBlob({ type: 'image/jpeg' })).arrayBuffer());
}

const decode = (file: Blob) =>
  createImageBitmap(file).catch(() => Promise.reject(new Refusal('It could not be decoded.')));

const jobs = {
  async read(file: Blob): Promise<Answer<Reading>> {
    const bitmap = await decode(file);
    const { width, height } = bitmap;
    const hash = new Uint8Array(await crypto.subtle.digest('SHA-256', await file.arrayBuffer()), 0, 16);
    const id = Array.from(hash, (byte) => byte.toString(16).padStart(2, '0')).join('');
    const sample = new Uint8Array(draw(bitmap, 64, 64).getImageData(0, 0, 64, 64).data);
    const description = (await imaging).describeSample(sample, width, height);
    const thumbnail = await encode(bitmap, 384);
    return answer({ kind: 'photo', photo: { id, width, height, description, thumbnail } });
  },
  render: async (file: Blob, maxSide: number) => answer(await encode(await decode(file), maxSide)),
  showsAsItIs: async (file: Blob) => answer(/^image\/(jpeg|png)$/.test(file.type)),
};

export type Jobs = typeof jobs;
expose(jobs);

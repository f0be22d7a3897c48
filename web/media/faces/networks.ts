// YuNet and SFace, on one thread of onnxruntime-web. No other module knows of that.
import { env, InferenceSession, Tensor } from 'onnxruntime-web/wasm';
import type { Size } from '#wasm/people';
import type { FaceFiles } from './manifest.ts';
import { fitForRuntime } from './onnx.ts';

/** Takes three planes of this size, and gives all its outputs end to end. */
export type Network = (planes: Float32Array, size: Size) => Promise<Float32Array>;

export type Networks = Record<'detect' | 'describe', Network>;

async function open(model: Uint8Array): Promise<Network> {
  const session = await InferenceSession.create(fitForRuntime(model), {
    logSeverityLevel: 3,
    // The weights are then unpacked here, and not for every picture.
    extra: { session: { disable_quant_qdq: '1' } },
  });
  return async (planes, { width, height }) => {
    const input = new Tensor('float32', planes, [1, 3, height, width]);
    const outputs = await session.run({ [session.inputNames[0] as string]: input });
    const parts = session.outputNames.map((name) => outputs[name]?.data as Float32Array);
    const all = new Float32Array(parts.reduce((sum, { length }) => sum + length, 0));
    let end = 0;
    for (const part of parts) {
      all.set(part, end);
      end += part.length;
    }
    return all;
  };
}

export async function openNetworks({
  runtime,
  detector,
  describer,
}: FaceFiles<Uint8Array>): Promise<Networks> {
  Object.assign(env.wasm, { numThreads: 1, wasmBinary: runtime });
  env.logLevel = 'error';
  return { detect: await open(detector), describe: await open(describer) };
}

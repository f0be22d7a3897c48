import { wasmOptions } from '../../scripts/load-wasm.ts';
import { openModel } from '../../scripts/model/provide.ts';

export const loadWasm = (name) => wasmOptions(name).wasmBinary;

/** The real model, which is fetched and converted first if need be. */
export const modelFromCache = () => openModel(loadWasm);

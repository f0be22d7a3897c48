// The model as its publisher gives it.
import type { Shape } from '#wasm/model';

const REPOSITORY = 'google/siglip-base-patch16-224';
const REVISION = '7fd15f0689c79d79e38b1c2e2e2370a7bf2761ed';

export const PUBLISHED = {
  repository: REPOSITORY,
  revision: REVISION,
  address: `https://huggingface.co/${REPOSITORY}/resolve/${REVISION}/`,
  weights: {
    name: 'model.safetensors',
    size: 812_672_320,
    sha256: '2c63cb7d1f2e95ba501893cbb8faeb4ea9a3af295498d35097126228659c2af8',
  },
  tokenizer: {
    name: 'tokenizer.json',
    size: 2_399_357,
    sha256: 'c6e405cb7c670d56636a9402c81023a55bc6c3c53d89cf02b92f5c5005bfe920',
  },
};

/** The publisher's `config.json` leaves most of these to a library's defaults. */
export const SHAPE: Shape = {
  width: 768,
  hiddenWidth: 3072,
  heads: 12,
  layers: 12,
  side: 224,
  patchSide: 16,
  textLength: 64,
  vocabulary: 32_000,
};

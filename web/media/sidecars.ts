export { MAX_SIDECAR_BYTES, readSidecar, type SidecarFacts } from './sidecars/read-sidecar.ts';
export { isSidecar, SidecarIndex } from './sidecars/sidecar-index.ts';
export { orientationIn, withSidecars } from './sidecars/with-sidecars.ts';

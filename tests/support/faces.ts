// Made-up faces, as core/people/face.hpp stores them.
import { blockOf } from '../../web/catalogue/blocks.ts';

const FACE_BYTES = 148;
const VECTOR_SCALE = 360;

const unit = (vector) => {
  const length = Math.sqrt(vector.reduce((sum, value) => sum + value * value, 0));
  return vector.map((value) => value / length);
};

export const madeLooks = (random) => unit(Float32Array.from({ length: 128 }, () => random.normal(1)));

/** Two such sightings of one person have a cosine of about `likeness`. */
export function sighting(looks, random, likeness = 0.7) {
  const noise = madeLooks(random);
  return unit(looks.map((value, at) => Math.sqrt(likeness) * value + Math.sqrt(1 - likeness) * noise[at]));
}

/** The box of the face in this one of five places side by side. */
export const boxAtPlace = (place) => ({
  left: 0.2 * place + 0.02,
  top: 0.2,
  right: 0.2 * place + 0.16,
  bottom: 0.45,
});

/** Each face has a `vector`, and perhaps a `box` and `pixels`. */
export function faceRecord(faces, isOfOriginal = true) {
  const record = new Uint8Array(1 + FACE_BYTES * faces.length);
  record[0] = Number(isOfOriginal);
  for (const [place, { vector, box = boxAtPlace(place), pixels = 100 }] of faces.entries()) {
    const at = 1 + FACE_BYTES * place;
    record.set(new Uint8Array(Float32Array.of(box.left, box.top, box.right, box.bottom).buffer), at);
    record.set([pixels, 93, 10, 20], at + 16);
    record.set(
      Int8Array.from(vector, (value) => Math.max(-127, Math.min(127, Math.round(VECTOR_SCALE * value)))),
      at + 20,
    );
  }
  return record;
}

/** What the faces' worker gives for an original. */
export const found = (id, faces) => ({ id, bytes: blockOf([faceRecord(faces), blockOf([])]) });

// Pictures to plant among the shared photos. sharp makes them, and the app's own code reads them.
import sharp from 'sharp';

const LETTERS = 'eeeeetttaaooiinnsshrrdlcumwfgypb';
const PAGE = { width: 600, height: 800, margin: 60, line: 16, letters: 72 };
const DARK_FRAME = { width: 320, height: 240, channels: 3 };

const between = (random, least, most) => least + random.fraction() * (most - least);

/** At JPEG quality 40 to 90 and a quarter to full size, without metadata. */
export function copyOf(file, { width }, random) {
  const options = {
    width: Math.round(width * between(random, 0.25, 1)),
    kernel: random.oneOf(['lanczos3', 'cubic', 'linear']),
  };
  return sharp(file, { autoOrient: true })
    .resize(options)
    .jpeg({ quality: 40 + random.below(51) })
    .toBuffer();
}

/** From a hand-held camera: between frames it moves up to 3% of the picture each way, and the light varies. */
export async function burstOf(file, { width, height }, frames, random) {
  const size = { width: Math.round(0.8 * width), height: Math.round(0.8 * height) };
  const files = [];
  for (let [x, y] = [0.1, 0.1]; files.length < frames; ) {
    [x, y] = [x, y].map((at) => Math.min(0.19, Math.max(0, at + between(random, -0.03, 0.03))));
    const frame = sharp(file, { autoOrient: true }).extract({
      ...size,
      left: Math.floor(x * width),
      top: Math.floor(y * height),
    });
    files.push(
      await frame
        .linear(between(random, 0.97, 1.03), 0)
        .jpeg({ quality: 85 })
        .toBuffer(),
    );
  }
  return files;
}

/** Every page has the same margins and lines. */
export function pageOfText(random) {
  const { width, height, margin, line, letters } = PAGE;
  const lines = [];
  for (let y = margin; y < height - margin; y += line) {
    const text = Array.from({ length: letters }, () => (random.below(6) ? random.oneOf(LETTERS) : ' ')).join(
      '',
    );
    lines.push(`<text x="${margin}" y="${y}">${text}</text>`);
  }
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" font-family="monospace" font-size="11" xml:space="preserve">${lines.join('')}</svg>`;
  return sharp(Buffer.from(svg)).flatten({ background: '#fbfaf5' }).jpeg({ quality: 85 }).toBuffer();
}

/** The same glow in every frame, under noise of its own. */
export function darkFrame(random) {
  const { width, height, channels } = DARK_FRAME;
  const noise = between(random, 0, 6);
  const pixels = Uint8ClampedArray.from(
    { length: width * height * channels },
    (_, at) => 4 + (8 * (Math.floor(at / channels) % width)) / width + (random.fraction() - 0.5) * 3 * noise,
  );
  return sharp(pixels, { raw: DARK_FRAME }).jpeg({ quality: 85 }).toBuffer();
}

/** Through the tools that change a picture most: sharpened, resized without smoothing, or as WebP. */
export function roughCopyOf(file, { width }, random) {
  const resized = (kernel) =>
    sharp(file, { autoOrient: true }).resize({ width: Math.round(width * between(random, 0.5, 1)), kernel });
  const ways = [
    () => resized('lanczos3').sharpen({ sigma: 1 }).jpeg({ quality: 70 }),
    () => resized('nearest').jpeg({ quality: 80 }),
    () => resized('lanczos3').webp({ quality: 50 }),
  ];
  return random.oneOf(ways)().toBuffer();
}

/** From a tripod: a square of a twelfth of the width, near the middle, shows something else. */
export async function retakeOf(file, { width, height }, random) {
  const side = Math.round(width / 12);
  const spot = () => ({
    left: Math.floor((width - side) * between(random, 0.25, 0.75)),
    top: Math.floor((height - side) * between(random, 0.25, 0.75)),
  });
  const picture = () => sharp(file, { autoOrient: true });
  const input = await picture()
    .extract({ ...spot(), width: side, height: side })
    .png()
    .toBuffer();
  return picture()
    .composite([{ input, ...spot() }])
    .jpeg({ quality: 90 })
    .toBuffer();
}

/** Three frames, two thirds of a stop to two stops apart, which no tag marks. */
export function bracketOf(file, random) {
  const step = random.oneOf([2 / 3, 1, 2]);
  return Promise.all(
    [0, -step, step].map((stops) =>
      sharp(file, { autoOrient: true })
        .linear(2 ** (stops / 2.2), 0)
        .jpeg({ quality: 85 })
        .toBuffer(),
    ),
  );
}

/** A phone's screen, on which only this number changes. */
export function screenWith(number) {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="720" height="1560" font-family="monospace" font-size="32"><rect width="720" height="180" fill="#15a"/><circle cx="360" cy="400" r="110" fill="#15a"/><text x="60" y="700">Seat ${number}</text></svg>`;
  return sharp(Buffer.from(svg)).flatten({ background: '#fff' }).png().toBuffer();
}

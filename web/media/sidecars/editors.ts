// Sidecars in editors' own formats. All that is read of them is whether the user has cut something away.

/** Apple's edits are a few kilobytes, and inflate to at most a thousand times that. */
const MAX_APPLE_CHARACTERS = 1 << 16;

/** Its edits are deflated JSON, or a binary list in old files. Those of Markup and of other apps can't be read. */
async function appleHides(text: string): Promise<boolean> {
  const packed = /<key>adjustmentData<\/key>\s*<data>([^<]*)/.exec(text)?.[1];
  if (!packed) return false;
  if (!/<string>com\.apple\.photos?<\/string>/.test(text) || packed.length > MAX_APPLE_CHARACTERS)
    return true;
  try {
    const binary = atob(packed);
    if (binary.startsWith('bplist')) return binary.includes('Crop');
    const bytes = new Blob([Uint8Array.from(binary, (letter) => letter.charCodeAt(0))]);
    const json = await new Response(
      bytes.stream().pipeThrough(new DecompressionStream('deflate-raw')),
    ).json();
    const edits: { identifier: string; enabled?: boolean }[] = json.adjustments;
    return edits.some(
      ({ identifier, enabled = true }) => enabled && /crop|inpaint|retouch|trim/i.test(identifier),
    );
  } catch {
    return true;
  }
}

/** RawTherapee and ART. */
const iniHides = (text: string): boolean => /^\[Crop\][^[]*^Enabled=true/m.test(text);

/** DxO. */
const luaHides = (text: string): boolean =>
  /CropActive\s*=\s*true/.test(text) && /CropRect\s*=\s*\{(?!\s*0,\s*0,\s*1,\s*1,?\s*\})/.test(text);

export async function hidesSomething(path: string, text: string): Promise<boolean> {
  if (/\.aae$/i.test(path)) return appleHides(text);
  return /\.dop$/i.test(path) ? luaHides(text) : iniHides(text);
}

// XMP's many ways to write one thing, made into one.
import { Parser } from 'htmlparser2';

/** The fields of one entry of a list, however deep in it, by their names without a prefix. */
export type Item = Record<string, string>;

export interface Xmp {
  /** The texts of each property of the photo itself. Of several languages, the default comes first. */
  properties: Map<string, string[]>;
  /** The entries of those that were asked for as lists of structures. */
  items: Map<string, Item[]>;
  /** The program that wrote it. */
  toolkit: string;
}

/** A file may bind any prefix to these, as old ones do with "xap". */
const USUAL_PREFIXES = new Map([
  ['http://www.w3.org/1999/02/22-rdf-syntax-ns#', 'rdf'],
  ['http://purl.org/dc/elements/1.1', 'dc'],
  ['http://ns.adobe.com/xap/1.0', 'xmp'],
  ['http://ns.adobe.com/xap/1.0/mm', 'xmpMM'],
  ['http://ns.adobe.com/exif/1.0', 'exif'],
  ['http://ns.adobe.com/tiff/1.0', 'tiff'],
  ['http://ns.adobe.com/photoshop/1.0', 'photoshop'],
  ['http://ns.adobe.com/lightroom/1.0', 'lr'],
  ['http://ns.adobe.com/camera-raw-settings/1.0', 'crs'],
  ['http://www.digikam.org/ns/1.0', 'digiKam'],
  ['http://darktable.sf.net', 'darktable'],
  ['http://ns.microsoft.com/photo/1.0', 'MicrosoftPhoto'],
  ['http://ns.microsoft.com/photo/1.2', 'MP'],
  ['http://www.metadataworkinggroup.com/schemas/regions', 'mwg-rs'],
  ['http://ns.acdsee.com/regions', 'acdsee-rs'],
  ['http://iptc.org/std/Iptc4xmpCore/1.0/xmlns', 'Iptc4xmpCore'],
  ['http://iptc.org/std/Iptc4xmpExt/2008-02-29', 'Iptc4xmpExt'],
  ['http://ns.iview-multimedia.com/mediapro/1.0', 'mediapro'],
  ['http://ns.google.com/photos/1.0/camera', 'GCamera'],
  ['http://ns.google.com/photos/1.0/container', 'Container'],
]);
/** Far more than XMP nests. The parser's work grows with the square of the depth. */
const MAX_DEPTH = 64;

/** A property or a field may be written as an attribute or as an element. */
export function parseXmp(xml: string, structured: string[]): Xmp {
  const xmp: Xmp = {
    properties: new Map(),
    items: new Map(structured.map((name) => [name, []])),
    toolkit: '',
  };
  const prefixes = new Map<string, string | undefined>();
  const usual = (name: string) => name.replace(/^[^:]*(?=:)/, (prefix) => prefixes.get(prefix) ?? prefix);
  const open: string[] = [];
  /** 1 within a description of the photo, and 2 or more within one of its properties. */
  const depth = () => (open.includes('rdf:RDF') ? open.length - open.indexOf('rdf:RDF') - 1 : 0);
  let values: string[] = [];
  let items: Item[] | undefined;
  let text = '';
  let isDefault = false;
  const noteField = (name: string, value: string) => {
    const item = open.includes('rdf:li') ? items?.at(-1) : undefined;
    if (item) item[name.slice(name.indexOf(':') + 1)] ??= value;
  };
  const parser = new Parser(
    {
      onopentag(name, attributes) {
        const given = Object.entries(attributes);
        for (const [attribute, address] of given)
          if (attribute.startsWith('xmlns:'))
            prefixes.set(attribute.slice('xmlns:'.length), USUAL_PREFIXES.get(address.replace(/\/$/, '')));
        if (open.push(usual(name)) > MAX_DEPTH) parser.pause();
        text = '';
        isDefault = attributes['xml:lang'] === 'x-default';
        if (depth() === 0) xmp.toolkit ||= attributes['x:xmptk'] ?? '';
        else if (depth() === 1)
          for (const [attribute, value] of given) xmp.properties.set(usual(attribute), [value]);
        else if (depth() === 2) {
          values = [];
          xmp.properties.set(usual(name), values);
          items = xmp.items.get(usual(name));
        } else if (items) {
          if (open.indexOf('rdf:li') === open.length - 1) items.push({});
          for (const [attribute, value] of given) noteField(attribute, value);
        }
      },
      ontext(part) {
        text += part;
      },
      onclosetag(_, isImplied) {
        // An element that the file's end closes may have lost the end of its text.
        if (depth() >= 2 && !isImplied && text.trim()) {
          values.push((isDefault && values[0]) || text.trim());
          if (isDefault) values[0] = text.trim();
          if (items) noteField(open.findLast((name) => !name.startsWith('rdf:')) ?? '', text.trim());
        }
        text = '';
        open.pop();
      },
    },
    { xmlMode: true },
  );
  parser.end(xml);
  return xmp;
}

// Changes single properties in the text of an XMP file, and leaves every other character as it is.
import { Parser } from 'htmlparser2';
import { Refusal } from './refusal.ts';

const NAMESPACES = {
  rdf: 'http://www.w3.org/1999/02/22-rdf-syntax-ns#',
  dc: 'http://purl.org/dc/elements/1.1/',
  digiKam: 'http://www.digikam.org/ns/1.0/',
  exif: 'http://ns.adobe.com/exif/1.0/',
  Iptc4xmpExt: 'http://iptc.org/std/Iptc4xmpExt/2008-02-29/',
  lr: 'http://ns.adobe.com/lightroom/1.0/',
  MicrosoftPhoto: 'http://ns.microsoft.com/photo/1.0/',
  MP: 'http://ns.microsoft.com/photo/1.2/',
  'mwg-rs': 'http://www.metadataworkinggroup.com/schemas/regions/',
  photoshop: 'http://ns.adobe.com/photoshop/1.0/',
  stArea: 'http://ns.adobe.com/xmp/sType/Area#',
  stDim: 'http://ns.adobe.com/xap/1.0/sType/Dimensions#',
  tiff: 'http://ns.adobe.com/tiff/1.0/',
  xmp: 'http://ns.adobe.com/xap/1.0/',
};
const USUAL_PREFIXES = new Map(Object.entries(NAMESPACES).map(([prefix, address]) => [address, prefix]));
/** Far more than XMP nests. The parser's work grows with the square of the depth. */
const MAX_DEPTH = 64;
const LISTS = ['rdf:Bag', 'rdf:Seq'];

const BLANK = `<?xml version="1.0" encoding="UTF-8"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/" x:xmptk="Huetrail">
 <rdf:RDF xmlns:rdf="${NAMESPACES.rdf}">
 </rdf:RDF>
</x:xmpmeta>
`;

type Prefix = keyof typeof NAMESPACES;
/** By its namespace's usual prefix, whichever the file binds. */
export type Property = `${Prefix}:${string}`;

export type Structure = { [field: Property]: string | Structure | Structure[] };

/** An element or an attribute, and where it stands in the text. */
interface Part {
  written: string;
  name: string;
  text: string;
  start: number;
  end: number;
}

interface Element extends Part {
  /** Past the start tag, which for `<a/>` is its end too. */
  inside: number;
  attributes: Part[];
  children: Element[];
  /** The namespaces' addresses by their prefixes. */
  bound: Map<string, string>;
}

const unreadable = (): Refusal => new Refusal('It is damaged, or is no XMP file.');

/** XML cannot hold control characters or half a surrogate pair, even escaped. */
export const writable = (text: string): string => text.replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, ' ').trim();
const escaped = (text: string): string => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

function usualName(written: string, bound: Element['bound']): string {
  const colon = written.indexOf(':');
  const address = bound.get(written.slice(0, Math.max(0, colon))) ?? '';
  const prefix = USUAL_PREFIXES.get(address) ?? USUAL_PREFIXES.get(`${address}/`) ?? '';
  return `${prefix}:${written.slice(colon + 1)}`;
}

/** Its `rdf:RDF`. The parser would mend a damaged file, whereas one is refused here. */
function parse(xml: string): Element {
  const open: Element[] = [];
  const found: Element[] = [];
  let attributes: Omit<Part, 'name'>[] = [];
  const parser = new Parser(
    {
      onattribute(written, text) {
        attributes.push({ written, text, start: parser.startIndex, end: parser.endIndex });
      },
      onopentag(written) {
        const declared = attributes.filter((it) => /^xmlns(:|$)/.test(it.written));
        const above = open.at(-1)?.bound ?? new Map();
        const own = declared.map((it) => [it.written.slice('xmlns:'.length), it.text] as const);
        const bound = own.length > 0 ? new Map([...above, ...own]) : above;
        const inside = parser.endIndex + 1;
        const element: Element = {
          written,
          name: usualName(written, bound),
          text: '',
          start: xml.lastIndexOf(`<${written}`, attributes[0]?.start ?? inside - 1),
          inside,
          end: inside,
          attributes: attributes.map((it) => ({ ...it, name: usualName(it.written, bound) })),
          children: [],
          bound,
        };
        attributes = [];
        open.at(-1)?.children.push(element);
        if (element.name === 'rdf:RDF') found.push(element);
        if (open.push(element) > MAX_DEPTH) throw unreadable();
      },
      ontext(text) {
        const element = open.at(-1);
        if (element) element.text += text;
      },
      onclosetag(_, isImplied) {
        const element = open.pop();
        if (!element || (isImplied && !xml.startsWith('/>', element.inside - 2))) throw unreadable();
        if (!isImplied) element.end = xml.indexOf('>', parser.endIndex) + 1;
      },
    },
    { xmlMode: true },
  );
  parser.end(xml);
  if (!found[0]) throw unreadable();
  return found[0];
}

/** Throws a `Refusal` for text that it cannot be sure to keep whole. */
export class XmpDocument {
  #xml: string;
  #root: Element;

  constructor(xml = BLANK) {
    this.#xml = xml;
    this.#root = parse(xml);
  }

  get text(): string {
    return this.#xml;
  }

  has(name: Property): boolean {
    return this.#find(name).length > 0;
  }

  /** A simple value, or the items of a list. */
  values(name: Property): string[] {
    const [part] = this.#find(name);
    const items = part && 'children' in part ? part.children[0]?.children : undefined;
    return (items ?? (part ? [part] : [])).map(({ text }) => text.trim()).filter(Boolean);
  }

  set(name: Property, value: string): void {
    const parts = this.#find(name);
    if (parts.length === 0) this.#insert(name, () => escaped(value));
    // From the last, so that the others stay where they are.
    for (const part of parts.toSorted((a, b) => b.start - a.start)) {
      if ('children' in part) this.#fill(part, escaped(value), true);
      else this.#splice(part.start, part.end, `${part.written}="${escaped(value)}"`);
    }
  }

  /** Adds those that the list lacks. */
  addTo(name: Property, items: string[]): void {
    const key = (item: string) => item.normalize().toLowerCase();
    const known = new Set(this.values(name).map(key));
    const fresh = items.map(writable).filter((item) => !known.has(key(item)) && known.add(key(item)));
    if (fresh.length === 0) return;
    const lines = (rdf: string, all: string[]) =>
      all.map((item) => `\n     <${rdf}li>${escaped(item)}</${rdf}li>`).join('');
    const [part] = this.#find(name);
    const list = part && 'children' in part ? part.children[0] : undefined;
    if (list) {
      if (!LISTS.includes(list.name)) throw unreadable();
      this.#fill(list, lines(prefixOf(list), fresh));
      return;
    }
    // Some programs write a single keyword without a list.
    const all = [...this.values(name), ...fresh];
    if (part) this.#splice(part.start, part.end, '');
    this.#insert(name, (rdf) => `\n    <${rdf}Bag>${lines(rdf, all)}\n    </${rdf}Bag>\n   `);
  }

  /** Takes the property out, whatever it holds. */
  delete(name: Property): void {
    for (const { start, end } of this.#find(name).toSorted((a, b) => b.start - a.start))
      this.#splice(start, end, '');
  }

  /** Puts these in place of a list's items. An empty list says that there are none. */
  setList(name: Property, items: string[]): void {
    const [part] = this.#find(name);
    const list = part && 'children' in part ? part.children[0] : undefined;
    if (list) this.#fill(list, '', true);
    else {
      this.delete(name);
      this.#insert(name, (rdf) => `\n    <${rdf}Bag>\n    </${rdf}Bag>\n   `);
    }
    this.addTo(name, items);
  }

  /** A text that may have translations. This one takes the place of all, which would no longer fit it. */
  setText(name: Property, text: string): void {
    const lines = escaped(text.split('\n').map(writable).join('\n'));
    this.delete(name);
    this.#insert(
      name,
      (rdf) =>
        `\n    <${rdf}Alt>\n     <${rdf}li xml:lang="x-default">${lines}</${rdf}li>\n    </${rdf}Alt>\n   `,
    );
  }

  setStructure(name: Property, structure: Structure): void {
    this.delete(name);
    this.#insert(name, () => `\n    ${described(structure)}\n   `);
  }

  /** Adds to the list of structures that lies somewhere in the property. False if there is none. */
  addItems(name: Property, items: Structure[]): boolean {
    const list = this.#listIn(name);
    const item = list && `${prefixOf(list)}li`;
    if (list) this.#fill(list, items.map((each) => `\n     <${item}>${described(each)}</${item}>`).join(''));
    return list !== undefined;
  }

  /** Takes items out of that list, by all their simple fields, whose names come without prefixes. */
  dropItems(name: Property, isUnwanted: (fields: Record<string, string>) => boolean): void {
    for (const item of this.#listIn(name)?.children.toReversed() ?? []) {
      const parts = within(item).flatMap((it): Part[] =>
        it.children.length > 0 ? it.attributes : [it, ...it.attributes],
      );
      const fields = parts
        .toReversed()
        .map(({ name, text }) => [name.slice(name.indexOf(':') + 1), text.trim()]);
      if (isUnwanted(Object.fromEntries(fields))) this.#splice(item.start, item.end, '');
    }
  }

  #listIn(name: Property): Element | undefined {
    const all = this.#find(name).flatMap((part) => ('children' in part ? within(part) : []));
    return all.find((element) => LISTS.includes(element.name));
  }

  #descriptions(): Element[] {
    return this.#root.children.filter(({ name }) => name === 'rdf:Description');
  }

  /** Of the photo itself, not of a mask or an earlier version within it. */
  #find(name: Property): (Part | Element)[] {
    return this.#descriptions()
      .flatMap(({ attributes, children }) => [...attributes, ...children])
      .filter((part) => part.name === name);
  }

  #insert(name: Property, content: (rdf: string) => string): void {
    const rdf = prefixOf(this.#root);
    if (this.#descriptions().length === 0)
      this.#fill(this.#root, `\n  <${rdf}Description${rdf && ` ${rdf}about=""`}>\n  </${rdf}Description>`);
    const description = this.#descriptions()[0] as Element;
    const prefix = name.slice(0, name.indexOf(':')) as Prefix;
    const isBound = usualName(name, description.bound) === name;
    const declaration = isBound ? '' : ` xmlns:${prefix}="${NAMESPACES[prefix]}"`;
    // A prefix that the file binds otherwise is rebound for this element alone.
    const isFree = !description.bound.has(prefix);
    this.#fill(description, `\n   <${name}${isFree ? '' : declaration}>${content(rdf)}</${name}>`);
    const end = description.attributes.at(-1)?.end ?? description.start + description.written.length + 1;
    if (isFree) this.#splice(end, end, `\n   ${declaration}`);
  }

  /** Puts text after the element's content, or in its place. */
  #fill({ written, inside, end }: Element, text: string, replaces = false): void {
    if (inside === end) {
      this.#splice(end - '/>'.length, end, `>${text}</${written}>`);
      return;
    }
    const endTag = this.#xml.lastIndexOf('</', end - 1);
    const last = inside + this.#xml.slice(inside, endTag).trimEnd().length;
    this.#splice(replaces ? inside : last, replaces ? endTag : last, text);
  }

  #splice(start: number, end: number, text: string): void {
    this.#xml = this.#xml.slice(0, start) + text + this.#xml.slice(end);
    this.#root = parse(this.#xml);
  }
}

const prefixOf = ({ written }: Element): string => written.slice(0, written.indexOf(':') + 1);

const within = (element: Element): Element[] => [element, ...element.children.flatMap(within)];

/** It binds the prefixes that it uses, unless they are `bound`, so it means the same anywhere in a file. */
function described(structure: Structure, bound: string[] = []): string {
  const fields = Object.entries(structure) as [Property, Structure[Property]][];
  const prefixes = [...new Set(['rdf', ...fields.map(([name]) => name.slice(0, name.indexOf(':')))])];
  const fresh = prefixes.filter((prefix) => !bound.includes(prefix)) as Prefix[];
  const inner = (value: Structure) => described(value, [...bound, ...fresh]);
  const contentOf = (value: Structure[Property]): string => {
    if (typeof value === 'string') return escaped(writable(value));
    if (!Array.isArray(value)) return inner(value);
    return `<rdf:Bag>${value.map((item) => `\n     <rdf:li>${inner(item)}</rdf:li>`).join('')}</rdf:Bag>`;
  };
  const declarations = fresh.map((prefix) => ` xmlns:${prefix}="${NAMESPACES[prefix]}"`).join('');
  const content = fields.map(([name, value]) => `<${name}>${contentOf(value)}</${name}>`).join('');
  return `<rdf:Description${declarations}>${content}</rdf:Description>`;
}
